#include "lib/engines/agent_process.hpp"

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {

AgentProcess::AgentProcess(const Launch& launch, const EngineStart& start)
    : start_(start), process_(launch, start.cancellation, start.guards) {}

void AgentProcess::send(std::string_view lines, Deadline& deadline) {
    note('>', lines);
    write(lines, deadline);
}

void AgentProcess::hand_over(std::string_view lines) {
    note('>', lines);
    hand_over_unnoted(lines);
}

void AgentProcess::hand_over_unnoted(std::string_view text) {
    Deadline deadline(start_.spec.start_timeout);
    write(text, deadline);
    if (process_.await_reading(deadline.limit()) == Process::Wake::late) {
        throw StartFault(Reason::time, fmt::format("did not read its input within {:.4g} s",
                                                   deadline.limit().count()));
    }
    if (process_.has_unread_input() && !read_more(deadline) && process_.has_unread_input()) {
        throw StartFault(Reason::crash, ending() + " before reading its input");
    }
}

std::optional<std::string> AgentProcess::read_until(std::string_view end, Deadline& deadline) {
    std::size_t found = pending_.find(end);
    while (found == pending_.npos) {
        const std::size_t searched = pending_.size() - std::min(pending_.size(), end.size());
        if (!read_more(deadline)) {
            return std::nullopt;
        }
        found = pending_.find(end, searched);
    }
    std::string text = pending_.substr(0, found);
    pending_.erase(0, found + end.size());
    return text;
}

std::optional<std::string> AgentProcess::next_line(Deadline& deadline) {
    auto line = read_until("\n", deadline);
    if (!line && pending_.empty()) {
        return std::nullopt;
    }
    // The last line may lack its line break.
    std::string text(trim(line ? *line : std::exchange(pending_, {})));
    note('<', text);
    return text;
}

std::string AgentProcess::answer(Deadline& deadline) {
    while (const auto line = next_line(deadline)) {
        if (!line->empty()) {
            return *line;
        }
    }
    throw PlayerFault(Reason::crash, ending() + " before answering");
}

std::string AgentProcess::drop_unasked_text() {
    const std::string text(trim(std::exchange(pending_, {})));
    note('<', text);
    return text.substr(0, text.find('\n'));
}

void AgentProcess::note(char direction, std::string_view lines) {
    if (start_.transcript != nullptr && !trim(lines).empty()) {
        start_.transcript->add(start_.spec.name, direction, trim(lines));
    }
}

std::string AgentProcess::ending() {
    return process_.finish(RunningEngine::grace_to_end).value_or("closed its output");
}

void AgentProcess::fail_as_late(const Deadline& deadline) {
    const std::string part = drop_unasked_text();
    throw PlayerFault(
        Reason::time,
        fmt::format("did not answer within {:.4g} s{}", deadline.limit().count(),
                    part.empty() ? "" : " (it wrote " + quote_engine(part) + " and no more)"));
}

void AgentProcess::write(std::string_view bytes, Deadline& deadline) {
    bytes_since_request_ = 0;
    if (!process_.send(bytes, deadline)) {
        throw PlayerFault(Reason::time, "stopped reading its input");
    }
}

/// Returns false at the end of the output.
bool AgentProcess::read_more(Deadline& deadline) {
    const auto bytes = process_.receive(deadline);
    if (!bytes) {
        fail_as_late(deadline);
    }
    bytes_since_request_ += bytes->size();
    if (bytes_since_request_ > most_reply_megabytes << 20) {
        throw PlayerFault(Reason::protocol,
                          fmt::format("answered with more than {} MB", most_reply_megabytes));
    }
    pending_ += *bytes;
    return !bytes->empty();
}

} // namespace hexarena
