#include "lib/web/report/live_report.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <system_error>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/games/registry.hpp"
#include "formats/json/json_values.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/os/file.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/web/report/event_data.hpp"
#include "lib/web/report/report.hpp"

namespace hexarena {
namespace {

constexpr Seconds shortest_beat{2};
/// Beats go on through a pause of any length, and every reader loads each of them.
constexpr double most_bytes_a_second = 1e6;
constexpr Seconds writers_nap{0.05};

/// Web servers compare times in whole seconds, and would tell a browser that a page is unchanged
/// if it shared its second with the one before.
void replace_page(const std::filesystem::path& page, const std::string& text) {
    std::error_code absent;
    const auto before = last_write_time(page, absent);
    write_file(page, text);
    if (std::error_code ignored; !absent && is_regular_file(page, ignored)) {
        const auto next =
            std::chrono::floor<std::chrono::seconds>(before) + std::chrono::seconds(1);
        if (last_write_time(page, ignored) < next) {
            last_write_time(page, next, ignored);
        }
    }
}

void write_kept_report(Database& database, const NoticeSink& notify, bool may_be_new) {
    const auto [page, shows_commands] = load_kept_report(database);
    try {
        if (std::error_code unknown; is_regular_file(page, unknown)
                                         ? read_file(page).starts_with(report_signature)
                                         : may_be_new && !page.empty()) {
            std::string first_error;
            replace_page(page,
                         render_report(tournament_report_data(
                             database.path(), {.shows_commands = shows_commands}, first_error)));
        }
    } catch (const Error& error) {
        if (notify) {
            notify(std::string("Warning: the report was not rewritten: ") + error.what());
        }
    }
}

} // namespace

/// The page's data, and when to write it. Failures throw.
class LiveReport::Writer {
public:
    Writer(const std::filesystem::path& database, const std::filesystem::path& page,
           bool shows_commands)
        : database_(absolute(database)), page_(absolute(page)), shows_commands_(shows_commands),
          reader_(database_) {
        const AtomicFile write_test(page_);
    }

    bool has_page() const { return !data_.is_null(); }
    bool may_remake() const { return steady_now() >= next_remake_; }
    bool must_beat() const { return has_page() && steady_now() >= next_beat_; }

    /// Returns the first error in the stored games, if any. Throws `Cancelled` once `gives_up`.
    std::string remake(const std::function<bool()>& gives_up) {
        const Seconds start = steady_now();
        const auto check = [&] {
            // Here, so that the pace holds also when the work fails.
            next_remake_ = start + std::max(Seconds(1), 10 * (steady_now() - start));
            if (gives_up()) {
                throw Cancelled();
            }
        };
        check();
        std::string first_error;
        data_ = tournament_report_data(
            database_, {.on_progress = check, .shows_commands = shows_commands_}, first_error);
        making_ = steady_now() - start;
        write();
        next_remake_ += 10 * (steady_now() - start - making_);
        return first_error;
    }

    /// Writes the last results again, with the run's present state.
    void beat() {
        const Seconds start = steady_now();
        next_beat_ = start + beat_;
        const TournamentStatus& status = reader_.read();
        // An event is shown as finished only together with its last results.
        if (status.progress.state != EventState::finished) {
            data_["progress"] = progress_data(status);
            write();
        }
        beat_ = std::max({shortest_beat, 10 * (steady_now() - start),
                          Seconds(static_cast<double>(bytes_) / most_bytes_a_second)});
    }

private:
    void write() {
        if (data_.contains("progress") && data_["progress"]["state"] != "finished") {
            // The next page may have to be made anew, on a machine that has become busier.
            data_["progress"]["patience"] =
                json_number((Seconds(6) + 2 * beat_ + 3 * making_).count(), 1);
        }
        const std::string text = render_report(data_);
        bytes_ = text.size();
        replace_page(page_, text);
        next_beat_ = steady_now() + beat_;
    }

    std::filesystem::path database_;
    std::filesystem::path page_;
    bool shows_commands_;
    StandingsReader reader_;
    nlohmann::ordered_json data_;
    std::size_t bytes_ = 0;
    Seconds making_{};
    Seconds beat_ = shortest_beat;
    Seconds next_remake_{};
    Seconds next_beat_{};
};

LiveReport::LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
                       bool shows_commands, RunObserver& display)
    : writer_(std::make_unique<Writer>(database, page, shows_commands)), display_(display) {}

LiveReport::~LiveReport() = default;

void LiveReport::on_outcome(const GameJob& /*job*/, const GameOutcome& outcome) {
    if (outcome.played) {
        is_stale_ = true;
    }
}

void LiveReport::on_warning(const std::string& /*text*/) {
    is_stale_ = true;
}

void LiveReport::on_progress(const Schedule& /*schedule*/) {
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& stop) { keep_writing(stop); });
    }
    tell_of_trouble();
}

void LiveReport::finish(const StopRequest& stop_request) {
    thread_ = {};
    Seconds next_look{};
    Seconds end = steady_now() + forever;
    attempt([&] {
        try {
            return writer_->remake([&] {
                const Seconds now = steady_now();
                if (now >= next_look) {
                    next_look = now + writers_nap;
                    if (stop_request() == Interrupts::Request::stop_now) {
                        end = std::min(end, now + Seconds(writer_->has_page() ? 1 : 0));
                    }
                }
                return now >= end;
            });
        } catch (const Cancelled&) {
            if (writer_->has_page()) {
                writer_->beat();
            }
            return std::string();
        }
    });
    tell_of_trouble();
}

void LiveReport::keep_writing(const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(writers_nap)) {
        if (writer_->may_remake() && is_stale_.exchange(false)) {
            attempt([&] { return writer_->remake([&] { return stop.stop_requested(); }); });
        } else if (writer_->must_beat()) {
            attempt([&] {
                writer_->beat();
                return std::string();
            });
        }
    }
}

void LiveReport::attempt(const std::function<std::string()>& write) {
    std::string warning;
    try {
        if (const std::string error = write(); !error.empty()) {
            warning = "Warning: the report leaves out games that have errors: " + error;
        }
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        warning = std::string("Warning: the report was not written: ") + error.what();
        is_stale_ = true;
    }
    if (const std::scoped_lock lock(mutex_); first_warning_.empty()) {
        first_warning_ = std::move(warning);
    }
}

void LiveReport::tell_of_trouble() {
    if (const std::scoped_lock lock(mutex_);
        !first_warning_.empty() && !std::exchange(has_warned_, true)) {
        display_.on_warning(first_warning_);
    }
}

void rewrite_kept_report(Database& database, const NoticeSink& notify) {
    write_kept_report(database, notify, /*may_be_new=*/false);
}

void start_kept_report(Database& database, const NoticeSink& notify) {
    write_kept_report(database, notify, /*may_be_new=*/true);
}

} // namespace hexarena
