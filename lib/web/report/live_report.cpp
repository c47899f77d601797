#include "lib/web/report/live_report.hpp"

#include <exception>
#include <system_error>

#include <nlohmann/json.hpp>

#include "formats/games/registry.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/web/report/report.hpp"

namespace hexarena {

LiveReport::LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
                       bool shows_commands, RunObserver& display)
    : database_(absolute(database)), page_(absolute(page)), shows_commands_(shows_commands),
      display_(display) {
    const AtomicFile write_test(page_);
}

LiveReport::~LiveReport() {
    is_cancelled_ = true;
}

void LiveReport::on_outcome(const GameJob& /*job*/, const GameOutcome& outcome) {
    is_stale_ |= outcome.played.has_value();
}

void LiveReport::on_warning(const std::string& /*text*/) {
    is_stale_ = true;
}

void LiveReport::on_moves(const GameJob& /*job*/, const PlayedGame& /*progress*/) {
    has_new_moves_ = true;
}

void LiveReport::on_progress(const Schedule& /*schedule*/) {
    const Seconds since_start = std::chrono::steady_clock::now() - started_;
    if (!writing_.valid()) {
        constexpr Seconds interval_for_moves{3};
        if ((is_stale_ || (has_new_moves_ && since_start > interval_for_moves)) &&
            since_start > interval_) {
            start_writing();
        }
    } else if (writing_.wait_for(Seconds(0)) == std::future_status::ready) {
        interval_ = std::max(Seconds(1), 10 * since_start);
        await_writing();
    }
}

void LiveReport::finish(const StopRequest& stop_request) {
    is_stale_ = true; // The last page says that the run has ended.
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
    write_file(page_,
               render_report(tournament_report_data(
                   database_, {.on_progress = stop_if_cancelled, .shows_commands = shows_commands_},
                   first_error)));
    return first_error;
}

void LiveReport::start_writing() {
    is_stale_ = has_new_moves_ = false;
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

void rewrite_kept_report(Database& database, const NoticeSink& notify) {
    const auto [page, shows_commands] = load_kept_report(database);
    try {
        if (std::error_code unknown;
            is_regular_file(page, unknown) && read_file(page).starts_with(report_signature)) {
            std::string first_error;
            write_file(page,
                       render_report(tournament_report_data(
                           database.path(), {.shows_commands = shows_commands}, first_error)));
        }
    } catch (const Error& error) {
        if (notify) {
            notify(std::string("Warning: the report was not rewritten: ") + error.what());
        }
    }
}

} // namespace hexarena
