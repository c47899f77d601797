#pragma once

#include <future>

#include "lib/os/process.hpp"
#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// Keeps a tournament's HTML report up to date, using at most a tenth of one processor. A failure
/// is a warning, and never stops the games.
///
/// `hex-rate` writes the page in a process of its own, since the manager must not open its database
/// file a second time; see `Database`.
class LiveReport final : public RunObserver {
public:
    /// Throws `Error` if `hex-rate` is missing or the page cannot be written.
    LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
               RunObserver& display);
    ~LiveReport() override;

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_progress(const Schedule& schedule) override;

    /// Writes the page once more, with every game, and waits for it.
    void finish();

private:
    void start_writing();
    void await_writing();

    Launch launch_;
    RunObserver& display_;
    Cancellation cancellation_;
    bool is_stale_ = true;
    bool has_warned_ = false;
    std::chrono::steady_clock::time_point started_;
    Seconds rest_{};
    std::future<Completion> writing_;
};

} // namespace hexarena
