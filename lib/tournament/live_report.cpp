#include "lib/tournament/live_report.hpp"

#include <algorithm>

#include "lib/core/ascii.hpp"
#include "lib/os/file.hpp"
#include "lib/os/program_file.hpp"

namespace hexarena {

LiveReport::LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
                       RunObserver& display)
    : display_(display) {
    auto program = find_program("./hex-rate", own_program().parent_path());
    program = program ? program : find_program("hex-rate", ".");
    if (!program) {
        throw Error("\"report\" needs hex-rate, beside hex-tourney or on the PATH");
    }
    const AtomicFile proof_of_access(page);
    launch_.arguments = {*program, "report", absolute(database), "-o", absolute(page)};
}

LiveReport::~LiveReport() {
    cancellation_.trigger();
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

void LiveReport::start_writing() {
    constexpr Seconds generous_limit{600};
    is_stale_ = false;
    started_ = std::chrono::steady_clock::now();
    writing_ = std::async(std::launch::async, [=, this] {
        try {
            return run_to_end(launch_, generous_limit, &cancellation_);
        } catch (const Error& error) {
            return Completion{.error_tail = error.what()};
        }
    });
}

void LiveReport::await_writing() {
    const Completion completion = writing_.get();
    if (!completion.succeeded && !std::exchange(has_warned_, true)) {
        display_.on_warning("Warning: the report was not written: " +
                            std::string(trim(completion.error_tail)));
    }
}

} // namespace hexarena
