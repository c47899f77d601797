#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

/// Keeps a tournament's HTML report up to date: the same page that `hex-rate report` writes. It is
/// made anew after results, and between those it is written again with the state of the run, so
/// that its readers can tell that the run is alive. Each of the two takes at most a tenth of the
/// time of a thread, which reads the database through a connection of its own. A failure is a
/// warning to `display`, and never stops the games.
class LiveReport final : public RunObserver {
public:
    /// Throws `Error` if the page cannot be written.
    LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
               bool shows_commands, RunObserver& display);
    /// Abandons a page that is being made, and waits for the thread to notice.
    ~LiveReport() override;

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_warning(const std::string& text) override;
    void on_progress(const Schedule& schedule) override;

    /// Writes the page once more, with every game. Once `stop_request` says `stop_now`, it spends
    /// only a second on that, and otherwise lets the last page say that the run has ended.
    void finish(const StopRequest& stop_request);

private:
    class Writer;

    void keep_writing(const std::stop_token& stop);
    /// `write` returns the first error in the stored games, if any.
    void attempt(const std::function<std::string()>& write);
    void tell_of_trouble();

    std::unique_ptr<Writer> writer_;
    RunObserver& display_;
    std::atomic<bool> is_stale_ = true;
    std::mutex mutex_;
    std::string first_warning_; ///< Guarded by `mutex_`.
    bool has_warned_ = false;
    std::jthread thread_; ///< Last, so that it ends before the other members are destroyed.
};

/// Rewrites the report that the last run on a database kept, if that file is still a report. A
/// failure is a warning to `notify`.
void rewrite_kept_report(Database& database, const NoticeSink& notify);

/// The same, but it also writes a report that does not exist yet.
void start_kept_report(Database& database, const NoticeSink& notify);

} // namespace hexarena
