#include "lib/engines/gtp/client.hpp"

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr Seconds short_silence{0.25};

} // namespace

GtpClient::GtpClient(std::unique_ptr<Channel> channel, std::string name, Transcript* transcript)
    : channel_(std::move(channel)), name_(std::move(name)), transcript_(transcript) {}

gtp::Reply GtpClient::ask(const std::string& command, Deadline& deadline) {
    send({&command, 1}, deadline);
    return receive(command, deadline);
}

std::optional<gtp::Reply> GtpClient::ask_if_known(const std::string& command,
                                                  const gtp::Reply& name_reply,
                                                  Deadline& deadline) {
    send({&command, 1}, deadline);
    if (replies_within(short_silence)) {
        return receive(command, deadline);
    }
    const std::string name = "name";
    send({&name, 1}, deadline);
    gtp::Reply reply = receive(command, deadline);
    if (reply == name_reply && !replies_within(short_silence)) {
        return std::nullopt;
    }
    receive(name, deadline);
    return reply;
}

/// Whether a reply begins to arrive, or the engine ends.
bool GtpClient::replies_within(Seconds limit) {
    Deadline deadline(limit);
    for (skip_pending_text(); !reader_.has_hidden_reply() && trim(reader_.pending()).empty();
         skip_pending_text()) {
        const auto bytes = channel_->receive(deadline);
        if (!bytes || bytes->empty()) {
            return bytes.has_value();
        }
        reader_.feed(*bytes);
    }
    return true;
}

std::string GtpClient::require(std::span<const std::string> commands, bool pipelined,
                               Deadline& deadline) {
    // A group is small enough that its replies fit into a pipe while we are still writing.
    const std::size_t group = pipelined ? 64 : 1;
    std::string text;
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (i % group == 0) {
            send(commands.subspan(i, std::min(group, commands.size() - i)), deadline);
        }
        text = receive_success(commands[i], deadline);
    }
    return text;
}

std::string GtpClient::require_timing_last(std::span<const std::string> commands,
                                           Deadline& deadline) {
    send(commands, deadline);
    for (const std::string& command : commands.first(commands.size() - 1)) {
        receive_success(command, deadline);
        skip_pending_text();
        if (arrivals_.empty() && !reader_.has_hidden_reply() && trim(reader_.pending()).empty()) {
            deadline = Deadline(deadline.limit());
        }
    }
    return receive_success(commands.back(), deadline);
}

void GtpClient::begin_to_quit() {
    Deadline no_wait(Seconds(0));
    note('>', "quit");
    try {
        channel_->send("quit\n", no_wait);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is about to be killed in any case
    }
    await_end(Seconds(0));
}

bool GtpClient::await_end(Seconds grace) {
    try {
        return channel_->finish(grace).has_value();
    } catch (const Error&) {
        return false;
    }
}

void GtpClient::note_stray_text(std::string_view line) {
    if (stray_text_.empty()) {
        stray_text_ = line;
    }
}

void GtpClient::skip_line(const std::string& line) {
    // A flood of text must not push the commands out of the transcript.
    constexpr std::size_t most_noted = 16384;
    if (stray_bytes_ < most_noted) {
        stray_bytes_ += line.size() + name_.size();
        note('<', stray_bytes_ < most_noted ? line : line + " (further text is left out)");
    }
    note_stray_text(line);
    if (!has_replied_ && banner_.empty()) {
        banner_ = line;
    }
    if (stray_since_command_.empty()) {
        stray_since_command_ = line;
    }
}

void GtpClient::skip_pending_text() {
    while (const auto line = reader_.next_garbage()) {
        skip_line(line->text);
    }
}

void GtpClient::send(std::span<const std::string> commands, Deadline& deadline) {
    // With no reply due, none can be hidden.
    do {
        skip_pending_text();
    } while (reader_.take_hidden_reply());
    // What is left is a reply, or else the start of a line, which may yet turn out to be text.
    if (const std::string_view left = reader_.pending(); left.find('\n') != left.npos) {
        note('<', trim(left));
        throw PlayerFault(Reason::protocol,
                          fmt::format("wrote {} unasked", quote_engine(trim(left))));
    }
    stray_since_command_.clear();
    replies_due_ = commands.size();
    stray_bytes_ = 0;
    std::string lines;
    for (const std::string& command : commands) {
        note('>', command);
        lines.append(command).push_back('\n');
    }
    bytes_since_command_ = 0;
    if (!channel_->send(lines, deadline)) {
        throw PlayerFault(Reason::time, "stopped reading its commands");
    }
}

gtp::Reply GtpClient::receive(const std::string& command, Deadline& deadline) {
    if (arrivals_.empty() && arrivals_.emplace_back(await_arrival(command, deadline)).is_hidden) {
        settle_hidden_reply(command, deadline);
    }
    deadline = arrivals_.front().deadline;
    gtp::Reply reply = std::move(arrivals_.front().reply);
    arrivals_.pop_front();
    note('<', (reply.kind == gtp::Reply::Kind::success ? "= " : "? ") + reply.text);
    has_replied_ = true;
    replies_due_ -= replies_due_ > 0 ? 1 : 0;
    if (!name_reply_ && command == "name") {
        name_reply_ = reply;
    }
    return reply;
}

GtpClient::Arrival GtpClient::await_arrival(const std::string& command, Deadline& deadline) {
    while (true) {
        if (auto reply = reader_.next(); reply && reply->kind == gtp::Reply::Kind::garbage) {
            skip_line(reply->text);
        } else if (reply) {
            return {std::move(*reply), false, deadline};
        } else if (auto hidden = reader_.take_hidden_reply()) {
            return {std::move(*hidden), true, deadline};
        } else {
            read_more(command, deadline);
        }
    }
}

/// `50% = a1` may be a reply behind a progress bar, and `best = a1` only a remark. The engine is
/// asked its name: by that reply it has given all that were due, so counting them tells which it
/// was.
void GtpClient::settle_hidden_reply(const std::string& command, Deadline& deadline) {
    constexpr std::size_t most_arrivals = 256;
    const std::size_t due = std::max<std::size_t>(replies_due_, 1);
    note('>', "name");
    channel_->send("name\n", deadline);
    for (std::size_t plain = 0;;) {
        // An engine may drop a command that comes while it is busy.
        if (plain == due && !replies_within(short_silence)) {
            break;
        }
        Arrival next = await_arrival(command, deadline);
        if (!next.is_hidden && plain == due) {
            break;
        }
        if (arrivals_.size() >= due && next.reply == name_reply_.value_or(arrivals_.back().reply)) {
            break;
        }
        plain += next.is_hidden ? 0 : 1;
        arrivals_.push_back(std::move(next));
        if (arrivals_.size() > most_arrivals) {
            arrivals_.erase(std::ranges::find(arrivals_, true, &Arrival::is_hidden));
        }
    }
    while (arrivals_.size() > due) {
        arrivals_.erase(std::ranges::find(arrivals_, true, &Arrival::is_hidden));
    }
}

std::string GtpClient::receive_success(const std::string& command, Deadline& deadline) {
    gtp::Reply reply = receive(command, deadline);
    if (reply.kind == gtp::Reply::Kind::failure) {
        throw PlayerFault(Reason::protocol,
                          fmt::format("refused \"{}\": {}", command, quote_engine(reply.text)));
    }
    return std::move(reply.text);
}

void GtpClient::read_more(const std::string& command, Deadline& deadline) {
    const auto bytes = channel_->receive(deadline);
    if (bytes && !bytes->empty() && bytes_since_command_ < most_reply_megabytes << 20) {
        bytes_since_command_ += bytes->size();
        reader_.feed(*bytes);
        return;
    }
    std::string so_far;
    if (const std::string_view part = trim(reader_.pending()); !part.empty()) {
        note('<', part);
        so_far = fmt::format(" (it wrote {}, but not the empty line that ends a reply)",
                             quote_engine(part));
    } else if (!stray_since_command_.empty()) {
        so_far = fmt::format(" (it wrote {}, which is no GTP reply)",
                             quote_engine(stray_since_command_));
    }
    if (!bytes) {
        throw PlayerFault(Reason::time, fmt::format("did not answer \"{}\" within {:.4g} s{}",
                                                    command, deadline.limit().count(), so_far));
    }
    if (bytes->empty()) {
        throw PlayerFault(
            Reason::crash,
            fmt::format("{} before answering \"{}\"{}",
                        channel_->finish(RunningEngine::grace_to_end).value_or("closed its output"),
                        command, so_far));
    }
    throw PlayerFault(Reason::protocol, fmt::format("answered \"{}\" with more than {} MB{}",
                                                    command, most_reply_megabytes, so_far));
}

void GtpClient::note(char direction, std::string_view text) {
    if (transcript_ != nullptr) {
        transcript_->add(name_, direction, text);
    }
}

} // namespace hexarena
