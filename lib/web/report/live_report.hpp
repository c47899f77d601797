#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <future>
#include <string>

#include "lib/base/core/seconds.hpp"
#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"
#include "lib/game/play/referee.hpp"

namespace hexarena {

/// Keeps a tournament's HTML report up to date: the same page that `hex-rate report` writes. It
/// reads the database through a second connection, on a thread that is busy for at most a tenth of
/// the time. A failure is a warning to `display`, and never stops the games.
class LiveReport final : public RunObserver {
public:
    /// Throws `Error` if the page cannot be written.
    LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
               bool shows_commands, RunObserver& display);
    /// Abandons a page that is being made, and waits for the thread to notice.
    ~LiveReport() override;

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_warning(const std::string& text) override;
    void on_moves(const GameJob& job, const PlayedGame& progress) override;
    void on_progress(const Schedule& schedule) override;

    /// Writes the page once more, with every game, and waits for it. It gives up, and leaves the
    /// last page, when `stop_request` says `stop_now`.
    void finish(const StopRequest& stop_request);

private:
    std::string write_page() const;
    void start_writing();
    void await_writing();

    std::filesystem::path database_;
    std::filesystem::path page_;
    bool shows_commands_;
    RunObserver& display_;
    std::atomic<bool> is_cancelled_ = false;
    bool is_stale_ = true;
    bool has_new_moves_ = false;
    bool has_warned_ = false;
    std::chrono::steady_clock::time_point started_;
    Seconds interval_{};
    /// Gives the first error in the stored games, if any. Declared last, so that its thread ends
    /// before the other members are destroyed.
    std::future<std::string> writing_;
};

/// Rewrites the report that the last run on a database kept, if that file is still a report. A
/// failure is a warning to `notify`.
void rewrite_kept_report(Database& database, const NoticeSink& notify);

} // namespace hexarena
