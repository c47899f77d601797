#include "lib/commands/tourney/progress_display.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/status/status_tables.hpp"

namespace hexarena {
namespace {

std::string clock_face(Seconds span) {
    const auto seconds = std::llround(span.count());
    return seconds >= 3600
               ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
               : fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

} // namespace

ProgressDisplay::~ProgressDisplay() {
    flush();
}

void ProgressDisplay::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    games_this_run_ += outcome.played ? 1 : 0;
    if (!has_bar_ || outcome.culprit || !outcome.played) {
        lines_.append(describe_outcome(job, outcome)).push_back('\n');
    }
}

void ProgressDisplay::on_warning(const std::string& text) {
    lines_.append(printable_lines(text)).push_back('\n');
}

void ProgressDisplay::on_progress(const Schedule& schedule) {
    if (const std::string verdict = verdict_so_far(schedule.plan());
        !has_bar_ && std::exchange(last_verdict_, verdict) != verdict) {
        lines_.append(verdict).push_back('\n');
    }
    flush();
    if (has_bar_ && bar_.is_due()) {
        bar_.show(bar(schedule));
    }
}

void ProgressDisplay::on_notice(const std::string& text) {
    on_warning(text);
    flush();
}

void ProgressDisplay::flush() {
    if (!lines_.empty()) {
        bar_.clear();
        std::cerr << std::exchange(lines_, {});
    }
}

std::string ProgressDisplay::bar(const Schedule& schedule) const {
    const int played = schedule.games_played();
    const int total = played + schedule.games_left();
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    const std::string verdict = verdict_so_far(schedule.plan());
    const bool is_open_ended = format_.kind == TournamentFormat::sprt ||
                               (format_.kind == TournamentFormat::adaptive && format_.budget == 0);
    std::string text;
    if (is_open_ended) {
        text = fmt::format("{} in {}", counted(played, "game"), clock_face(elapsed));
    } else {
        constexpr int cells = 30;
        const int filled = static_cast<int>(std::int64_t{cells} * played / std::max(total, 1));
        text = fmt::format("[{:#<{}}{:-<{}}] {}/{} games", "", filled, "", cells - filled, played,
                           total);
        if (games_this_run_ > 0) {
            text += fmt::format(", {} left",
                                clock_face(elapsed * schedule.games_left() / games_this_run_));
        }
    }
    return verdict.empty() ? text : text + ", " + verdict;
}

std::string ProgressDisplay::verdict_so_far(const Plan& plan) const {
    if (plan.sprt) {
        return describe_progress(*plan.sprt, format_.sprt);
    }
    if (plan.precision && std::isfinite(*plan.precision)) {
        return fmt::format("neighbours known to {:.0f} Elo", *plan.precision);
    }
    return "";
}

} // namespace hexarena
