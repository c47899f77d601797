#include "lib/tournament/live_report.hpp"

#include <utility>

#include "lib/os/deadline.hpp"
#include "lib/os/file.hpp"
#include "lib/report/report.hpp"

namespace hexarena {

LiveReport::LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
                       RunObserver& display)
    : database_(absolute(database)), page_(absolute(page)), display_(display) {
    const AtomicFile proof_of_access(page_);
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
        if (is_stale_ && since_start > rest_) {
            start_writing();
        }
    } else if (writing_.wait_for(Seconds(0)) == std::future_status::ready) {
        rest_ = std::max(Seconds(1), 10 * since_start);
        await_writing();
    }
}

void LiveReport::finish() {
    if (writing_.valid()) {
        await_writing();
    }
    if (is_stale_) {
        start_writing();
        await_writing();
    }
}

void LiveReport::write_page() const {
    const auto refuse_errors = [](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::error) {
            throw Error(to_string(diagnostic));
        }
    };
    GameDigest digest(std::nullopt);
    const auto add = [&](const GameRecord& record, const RatedGame& rated, bool is_whole) {
        if (is_cancelled_) {
            throw Cancelled();
        }
        digest.add(record, rated, is_whole);
    };
    const ResultSources sources{.source = {.sources = {database_}, .are_databases = true}};
    const ReadResults read = read_results(sources, refuse_errors, add);
    write_file(page_, make_report(read, digest));
}

void LiveReport::start_writing() {
    is_stale_ = false;
    started_ = std::chrono::steady_clock::now();
    writing_ = std::async(std::launch::async, &LiveReport::write_page, this);
}

void LiveReport::await_writing() {
    try {
        writing_.get();
    } catch (const std::exception& error) {
        if (!std::exchange(has_warned_, true)) {
            display_.on_warning(std::string("Warning: the report was not written: ") +
                                error.what());
        }
    }
}

} // namespace hexarena
