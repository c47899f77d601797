#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/gtp/reply.hpp"
#include "lib/base/process/process.hpp"
#include "lib/engines/running_engine.hpp"

namespace hexarena {

/// Sends GTP commands over a channel and reads the replies, skipping lines that are not replies. An
/// engine that is late, dies, writes too much or replies without a command causes a `PlayerFault`,
/// after which the client cannot be used.
class GtpClient {
public:
    /// `transcript`, if any, must outlive the client.
    GtpClient(std::unique_ptr<Channel> channel, std::string name, Transcript* transcript = nullptr);

    /// Sends one command and returns its reply, whether that is a success or a failure.
    gtp::Reply ask(const std::string& command, Deadline& deadline);

    /// The same for an engine that may give no reply at all to a command that it does not know.
    /// After a short silence it is asked `name`, to which it has given `name_reply` before; if that
    /// is the only reply, nothing is returned.
    std::optional<gtp::Reply> ask_if_known(const std::string& command, const gtp::Reply& name_reply,
                                           Deadline& deadline);

    /// Sends the commands, all at once if `pipelined`, and returns the text of the last reply.
    /// Throws `PlayerFault` if the engine refuses one.
    std::string require(std::span<const std::string> commands, bool pipelined, Deadline& deadline);

    /// Like `require` with `pipelined`, but tries to time only the last command: `deadline`
    /// restarts after each earlier reply that arrives on its own. An engine that buffers its
    /// replies until the last one is timed for all of them.
    std::string require_timing_last(std::span<const std::string> commands, Deadline& deadline);

    /// Sends `quit` and closes the engine's input, without waiting.
    void begin_to_quit();

    /// Returns whether the engine ended within `grace`.
    bool await_end(Seconds grace);

    /// The first line that the engine wrote before its first reply, if any.
    const std::string& banner() const { return banner_; }

    /// The first line that was skipped, which may be the banner.
    const std::string& stray_text() const { return stray_text_; }

    /// Records a line within a reply that the caller has skipped.
    void note_stray_text(std::string_view line);

    /// The end of what the engine has written to its standard error.
    std::string error_tail() { return channel_->error_tail(); }

    void skip_lines_of_spaces() { reader_.skip_lines_of_spaces(); }

    Channel& channel() { return *channel_; }

private:
    /// A reply, or what may be one, with the deadline as it stood when that arrived.
    struct Arrival {
        gtp::Reply reply;
        bool is_hidden = false;
        Deadline deadline;
    };

    Arrival await_arrival(const std::string& command, Deadline& deadline);
    void settle_hidden_reply(const std::string& command, Deadline& deadline);
    bool replies_within(Seconds limit);
    void send(std::span<const std::string> commands, Deadline& deadline);
    gtp::Reply receive(const std::string& command, Deadline& deadline);
    std::string receive_success(const std::string& command, Deadline& deadline);
    void read_more(const std::string& command, Deadline& deadline);
    void skip_line(const std::string& line);
    void skip_pending_text();
    void note(char direction, std::string_view text);

    std::unique_ptr<Channel> channel_;
    std::string name_;
    Transcript* transcript_;
    gtp::ReplyReader reader_;
    std::size_t replies_due_ = 0;
    std::deque<Arrival> arrivals_; ///< Read ahead, in settling whether one is a reply.
    std::optional<gtp::Reply> name_reply_;
    std::size_t bytes_since_command_ = 0;
    bool has_replied_ = false;
    std::string banner_;
    std::string stray_text_;
    std::string stray_since_command_; ///< The first line skipped since the last command.
    std::size_t stray_bytes_ = 0; ///< Skipped text put in the transcript since the last command.
};

} // namespace hexarena
