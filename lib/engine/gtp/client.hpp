#pragma once

#include <memory>
#include <span>
#include <string>

#include "formats/gtp/reply.hpp"
#include "lib/engine/running_engine.hpp"
#include "lib/engine/transcript.hpp"
#include "lib/process/channel.hpp"

namespace hexarena {

/// Commands and replies over a channel. Lines that are no reply are passed over. An engine that is
/// late, dies, writes too much or replies unasked causes a `PlayerFault`, after which the client is
/// of no further use.
class GtpClient {
public:
    /// How long an engine gets to end after `quit`.
    static constexpr Seconds grace_to_end = RunningEngine::grace_to_end;

    /// `transcript`, if any, must outlive the client.
    GtpClient(std::unique_ptr<Channel> channel, std::string name, Transcript* transcript = nullptr);

    /// The reply, be it a success or a failure.
    gtp::Reply ask(const std::string& command, Deadline& deadline);

    /// Sends the commands, all at once if `pipelined`, and returns the text of the last reply. A
    /// refusal is a fault.
    std::string require(std::span<const std::string> commands, bool pipelined, Deadline& deadline);

    /// As `require` in one write, but `deadline` starts again with each reply that comes ahead of
    /// the next. An engine that holds its replies back until the last is timed for them all.
    std::string require_timing_last(std::span<const std::string> commands, Deadline& deadline);

    /// Sends `quit`, and tells whether the engine ended within a short grace.
    bool quit();

    /// Sends `quit` and closes the engine's input, without waiting.
    void begin_to_quit();

    /// Tells whether the engine ended within `grace`.
    bool await_end(Seconds grace);

    /// The first line before the first reply.
    const std::string& banner() const { return banner_; }

    /// The first line that was passed over, be it the banner or a later one.
    const std::string& stray_text() const { return stray_text_; }

    /// Notes a line within a reply that the caller has passed over.
    void note_stray_text(std::string_view line);

    std::string error_tail() { return channel_->error_tail(); }

private:
    void send(std::span<const std::string> commands, Deadline& deadline);
    gtp::Reply receive(const std::string& command, Deadline& deadline);
    std::string receive_success(const std::string& command, Deadline& deadline);
    void read_more(const std::string& command, Deadline& deadline);
    void pass_over(const std::string& line);
    void pass_over_pending_text();
    void note(char direction, std::string_view text);

    std::unique_ptr<Channel> channel_;
    std::string name_;
    Transcript* transcript_;
    gtp::ReplyReader reader_;
    std::size_t bytes_since_command_ = 0;
    bool has_replied_ = false;
    std::string banner_;
    std::string stray_text_;
    std::string stray_since_command_; ///< The first line.
    std::size_t stray_bytes_ = 0;     ///< Put in the transcript since the last command.
};

/// An engine's words, shortened and made safe for a message, in quotes.
std::string quote_engine(std::string_view text);

} // namespace hexarena
