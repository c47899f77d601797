#include "lib/engine/gtp_client.hpp"

#include <fmt/core.h>

#include "formats/text/phrases.hpp"
#include "formats/text/unicode.hpp"
#include "lib/core/ascii.hpp"
#include "lib/play/player.hpp"

namespace hexarena {
namespace {

constexpr Seconds grace_to_end{1};
constexpr std::size_t most_reply_megabytes = 4;

} // namespace

GtpClient::GtpClient(std::unique_ptr<Channel> channel, std::string name, Transcript* transcript)
    : channel_(std::move(channel)), name_(std::move(name)), transcript_(transcript) {}

gtp::Reply GtpClient::ask(const std::string& command, Deadline& deadline) {
    send({&command, 1}, deadline);
    return receive(command, deadline);
}

std::string GtpClient::require(std::span<const std::string> commands, bool pipelined,
                               Deadline& deadline) {
    // Few enough that their replies fit a pipe while we are still writing.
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
        if (trim(reader_.pending()).empty()) {
            deadline = Deadline(deadline.limit());
        }
    }
    return receive_success(commands.back(), deadline);
}

bool GtpClient::quit() {
    Deadline deadline(grace_to_end);
    note('>', "quit");
    try {
        return channel_->send("quit\n", deadline) && channel_->finish(grace_to_end);
    } catch (const Error&) {
        return false; // It is about to be killed in any case.
    }
}

void GtpClient::send(std::span<const std::string> commands, Deadline& deadline) {
    if (const std::string_view stray = trim(reader_.pending()); !stray.empty()) {
        note('<', stray);
        throw PlayerFault(Reason::protocol, fmt::format("wrote {} unasked", quote_engine(stray)));
    }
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
    while (true) {
        auto reply = reader_.next();
        if (!reply) {
            read_more(command, deadline);
        } else if (reply->kind != gtp::Reply::Kind::garbage) {
            note('<', (reply->kind == gtp::Reply::Kind::success ? "= " : "? ") + reply->text);
            has_replied_ = true;
            return std::move(*reply);
        } else if (has_replied_) {
            note('<', reply->text);
            throw PlayerFault(Reason::protocol,
                              fmt::format("answered \"{}\" with {}, which is no GTP reply", command,
                                          quote_engine(reply->text)));
        } else if (banner_.empty()) {
            note('<', reply->text);
            banner_ = reply->text;
        }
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
        so_far = fmt::format(" (it wrote {}, and no empty line)", quote_engine(part));
    } else if (!has_replied_ && !banner_.empty()) {
        so_far = fmt::format(" (it wrote {}, which is no GTP reply)", quote_engine(banner_));
    }
    if (!bytes) {
        throw PlayerFault(Reason::time, fmt::format("did not answer \"{}\" within {:.4g} s{}",
                                                    command, deadline.limit().count(), so_far));
    }
    if (bytes->empty()) {
        throw PlayerFault(Reason::crash,
                          fmt::format("{} before answering \"{}\"{}",
                                      channel_->finish(grace_to_end).value_or("closed its output"),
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

std::string quote_engine(std::string_view text) {
    constexpr std::size_t longest = 80;
    return printable(in_quotes(text, longest));
}

} // namespace hexarena
