#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/base/process/process.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {

/// A fault of an agent that had not yet been asked anything.
class StartFault : public PlayerFault {
public:
    using PlayerFault::PlayerFault;
};

/// A conversation in lines with one process of an agent, which is noted in the transcript. An agent
/// that is late, or writes too much, causes a `PlayerFault`.
class AgentProcess {
public:
    /// `start` must outlive it. Throws as `Process` does.
    AgentProcess(const Launch& launch, const EngineStart& start);

    Process& process() { return process_; }

    /// Sends lines, which must end in a line break.
    void send(std::string_view lines, Deadline& deadline);

    /// Sends the first lines, and waits until the program has read them. These protocols have no
    /// other sign that a program has started, and starting is off the clock. Throws `StartFault`.
    void hand_over(std::string_view lines);

    /// The same, for text that is too long for the transcript.
    void hand_over_unnoted(std::string_view text);

    /// The text up to `end`, which is dropped. It is not noted. Returns nothing if the program's
    /// output ends first.
    std::optional<std::string> read_until(std::string_view end, Deadline& deadline);

    /// The next line, without white space around it, or nothing at the end of the output.
    std::optional<std::string> next_line(Deadline& deadline);

    /// The next line that is not empty. Throws `PlayerFault` if there is none.
    std::string answer(Deadline& deadline);

    /// Drops what was read and is no answer, and returns its first line.
    std::string drop_unasked_text();

    /// Adds lines to the transcript: `>` for those sent, and `<` for those received.
    void note(char direction, std::string_view lines);

    /// Says how the program ended, as in "exited with status 1". It must have closed its output.
    std::string ending();

    /// Throws the `PlayerFault` of a program that has let `deadline` pass.
    [[noreturn]] void fail_as_late(const Deadline& deadline);

private:
    void write(std::string_view bytes, Deadline& deadline);
    bool read_more(Deadline& deadline);

    const EngineStart& start_;
    Process process_;
    std::string pending_;
    std::size_t bytes_since_request_ = 0;
};

} // namespace hexarena
