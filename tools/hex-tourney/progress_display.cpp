#include "tools/hex-tourney/progress_display.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/store/database.hpp"
#include "tools/hex-tourney/overview_text.hpp"

namespace hexarena {

ProgressDisplay::ProgressDisplay(Style style, std::filesystem::path database,
                                 std::function<void()> on_start)
    : style_(style), database_(std::move(database)), on_start_(std::move(on_start)) {
    if (style == Style::panel) {
        panel_.emplace(Stream::error);
    }
}

ProgressDisplay::~ProgressDisplay() {
    flush();
}

void ProgressDisplay::on_start() {
    if (on_start_) {
        on_start_();
    }
}

void ProgressDisplay::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    if (style_ == Style::lines || outcome.culprit || !outcome.played) {
        lines_.append(describe_outcome(job, outcome)).push_back('\n');
    }
}

void ProgressDisplay::on_warning(const std::string& text) {
    lines_.append(printable_lines(text)).push_back('\n');
}

void ProgressDisplay::on_progress(const Schedule& schedule) {
    if (const std::string verdict = schedule.format()->verdict_so_far();
        style_ == Style::lines && std::exchange(last_verdict_, verdict) != verdict) {
        lines_.append(verdict).push_back('\n');
    }
    if (const auto start = std::chrono::steady_clock::now(); panel_ && start >= next_overview_) {
        overview_ = overview_of(schedule);
        next_overview_ = start + std::max<std::chrono::nanoseconds>(
                                     std::chrono::milliseconds(250),
                                     20 * (std::chrono::steady_clock::now() - start));
    }
    flush();
}

void ProgressDisplay::on_notice(const std::string& text) {
    on_warning(text);
    flush();
}

std::string ProgressDisplay::overview_of(const Schedule& schedule) const {
    try {
        Database database(database_, Database::Access::read);
        return overview_text(load_standings(database, schedule));
    } catch (const Error& error) {
        return printable(error.what()) + '\n'; // The games go on without it.
    }
}

void ProgressDisplay::flush() {
    if (panel_) {
        panel_->show(overview_, lines_);
    } else if (!lines_.empty()) {
        std::cerr << lines_;
    }
    lines_.clear();
}

} // namespace hexarena
