#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "lib/os/deadline.hpp"
#include "lib/process/guard.hpp"
#include "lib/process/pipe.hpp"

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

/// A running program, which is killed with all its descendants when this object goes.
class Process final : public Channel {
public:
    /// How many descriptors one holds at most.
    static constexpr int descriptors = 10;

    /// Throws `UnrunnableProgram`, or `Error` if the machine is at fault. Once `cancellation` is
    /// triggered, `send` and `receive` throw `Cancelled`.
    explicit Process(const Launch& launch, const Cancellation* cancellation = nullptr);

    bool send(std::string_view bytes, Deadline& deadline) override;
    std::optional<std::string_view> receive(Deadline& deadline) override;
    std::optional<std::string> finish(Seconds grace) override;
    std::string error_tail() override { return errors_.tail(); }

    /// Whether it has exited with status 0.
    bool succeeded() const;

private:
    enum class Wake { ready, ended, late };
    Wake wait_for(int descriptor, short event, Deadline& deadline) const;

    const Cancellation* cancellation_;
    Pipe input_; ///< We keep both ends, so that writing to a dead program raises no SIGPIPE.
    Pipe output_;
    Pipe error_;
    TailReader errors_;
    GuardedChild child_;
    std::array<char, 16384> block_;
};

/// What a program did that was run to its end.
struct Completion {
    bool succeeded = false;
    std::string ending; ///< As in "exited with status 3".
    std::string output;
    std::string error_tail;
};

/// Runs a program with no input. It is killed if it takes longer than `limit`.
Completion run_to_end(const Launch& launch, Seconds limit,
                      const Cancellation* cancellation = nullptr);

} // namespace hexarena
