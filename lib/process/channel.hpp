#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/os/deadline.hpp"

namespace hexarena {

/// A conversation in bytes with another program, in which every wait has a deadline.
class Channel {
public:
    virtual ~Channel() = default;

    /// False if the deadline passed first. Bytes sent to a program that has ended are dropped.
    virtual bool send(std::string_view bytes, Deadline& deadline) = 0;

    /// Some bytes, valid until the next call; none at the end of the program's output; nothing if
    /// the deadline passed first.
    virtual std::optional<std::string_view> receive(Deadline& deadline) = 0;

    /// Closes the program's input, and waits at most `grace` for it to end. Says how it ended, as
    /// in "exited with status 3", if it has.
    virtual std::optional<std::string> finish(Seconds grace) = 0;

    /// The end of what the program has written to its standard error.
    virtual std::string error_tail() = 0;
};

} // namespace hexarena
