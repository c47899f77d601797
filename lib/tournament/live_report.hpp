#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <future>

#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// Keeps a tournament's HTML report up to date, on a thread of its own that is busy for at most a
/// tenth of the time. A failure is a warning, and never stops the games.
class LiveReport final : public RunObserver {
public:
    /// Throws `Error` if the page cannot be written.
    LiveReport(const std::filesystem::path& database, const std::filesystem::path& page,
               RunObserver& display);
    ~LiveReport() override;

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_progress(const Schedule& schedule) override;

    /// Writes the page once more, with every game, and waits for it.
    void finish();

private:
    void write_page() const;
    void start_writing();
    void await_writing();

    std::filesystem::path database_;
    std::filesystem::path page_;
    RunObserver& display_;
    std::atomic<bool> is_cancelled_ = false;
    bool is_stale_ = true;
    bool has_warned_ = false;
    std::chrono::steady_clock::time_point started_;
    Seconds rest_{};
    std::future<void> writing_; ///< Declared last, so that its thread ends first.
};

} // namespace hexarena
