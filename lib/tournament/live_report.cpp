#include "lib/tournament/live_report.hpp"

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

#include "lib/core/error.hpp"
#include "lib/os/deadline.hpp"
#include "lib/os/file.hpp"
#include "lib/rating/read_results.hpp"
#include "lib/rating/result_set.hpp"
#include "lib/report/game_digest.hpp"
#include "lib/report/report.hpp"

namespace hexarena {

LiveReport::LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
                       RunObserver& display)
    : database_(absolute(database)), page_(absolute(page)), display_(display) {
    const AtomicFile write_test(page_);
}

LiveReport::~LiveReport() {
    is_cancelled_ = true;
}

void LiveReport::on_outcome(const GameJob& /*job*/, const GameOutcome& outcome) {
    is_stale_ |= outcome.played.has_value();
}

void LiveReport::on_progress(const Schedule& /*schedule*/) {
    const Seconds since_start = std::chrono::steady_clock::now() - started_;
    if (!writing_.valid()) {
        if (is_stale_ && since_start > interval_) {
            start_writing();
        }
    } else if (writing_.wait_for(Seconds(0)) == std::future_status::ready) {
        interval_ = std::max(Seconds(1), 10 * since_start);
        await_writing();
    }
}

void LiveReport::finish() {
    finish([] { return Interrupts::Request::none; });
}

void LiveReport::finish(const StopRequest& stop_request) {
    while (writing_.valid() || is_stale_) {
        if (stop_request() == Interrupts::Request::stop_now) {
            is_cancelled_ = true;
            return;
        }
        if (!writing_.valid()) {
            start_writing();
        }
        if (writing_.wait_for(Seconds(0.05)) == std::future_status::ready) {
            await_writing();
        }
    }
}

std::string LiveReport::write_page() const {
    const auto stop_if_cancelled = [this] {
        if (is_cancelled_) {
            throw Cancelled();
        }
    };
    std::string first_error;
    const auto note_error = [&](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::error && first_error.empty()) {
            first_error = to_string(diagnostic);
        }
    };
    GameDigest digest(std::nullopt);
    const auto add = [&](const GameRecord& record, const RatedGame& rated, bool is_whole) {
        stop_if_cancelled();
        digest.add(record, rated, is_whole);
    };
    // Only SQLite may open the file: closing any other descriptor of it would drop the locks that
    // this process holds as the writer.
    const ResultSources sources{.source = {.sources = {database_}, .are_databases = true}};
    const ReadResults read = read_results(sources, note_error, add);
    if (read.tournaments.empty() && read.results.games().empty()) {
        throw Error(first_error);
    }
    write_file(page_, make_report(read, digest, {}, {.on_progress = stop_if_cancelled}));
    return first_error;
}

void LiveReport::start_writing() {
    is_stale_ = false;
    started_ = std::chrono::steady_clock::now();
    writing_ = std::async(std::launch::async, &LiveReport::write_page, this);
}

void LiveReport::await_writing() {
    std::string warning;
    try {
        if (const std::string error = writing_.get(); !error.empty()) {
            warning = "Warning: the report leaves out games that have errors: " + error;
        }
    } catch (const std::exception& error) {
        warning = std::string("Warning: the report was not written: ") + error.what();
    }
    if (!warning.empty() && !std::exchange(has_warned_, true)) {
        display_.on_warning(warning);
    }
}

} // namespace hexarena
