#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "lib/engines/engine_pool.hpp"
#include "lib/engines/processor_queue.hpp"
#include "lib/event/executors/live_game.hpp"
#include "lib/event/schedule/match_queue.hpp"

namespace hexarena {

struct LocalSettings {
    int concurrency = 1;
    /// If positive, each concurrent game and its engines keep to this many processors.
    int cpus_per_game = 0;
    /// How many different engines will play, which bounds the descriptors needed.
    std::size_t engines = 2;
    /// How many jobs are queued beyond those being played, so that games continue while others are
    /// written to disk.
    std::size_t reserve = 128;
    int most_engines = 0;     ///< A strict limit on their processes; 0 for none.
    bool keeps_order = false; ///< No job begins before an earlier one, even if that has to wait.

    PoolLimits pool_limits() const;
};

/// Plays jobs on this machine, on one thread for each concurrent game, whose number is its slot.
/// They begin in order, except that a job waits while an engine is at its limit, and that in a
/// large field each thread prefers the jobs whose engines are running and idle.
class LocalExecutor final : public Executor {
public:
    /// Throws `UsageError` if there are too few descriptors or processors for the settings.
    /// `engines`, if given, must have the settings' `pool_limits`.
    explicit LocalExecutor(const LocalSettings& settings, const HumanFactory& make_human = {},
                           std::shared_ptr<EnginePool> engines = nullptr);
    ~LocalExecutor() override;

    std::size_t capacity() const override;
    void submit(std::vector<GameJob> jobs) override;
    std::vector<GameOutcome> collect(Seconds timeout) override;
    std::vector<GameId> withdraw(const GameTest& selected) override;
    std::vector<GameId> withdraw_waiting(const GameTest& selected) override {
        return withdraw(selected);
    }
    void cancel() override;
    bool resumes_games() const override { return true; }
    std::vector<RunningGame> running_games(Seconds least_age) override;
    void hold_games(bool are_held) override;
    bool correct_clock(GameId game, Seat seat, ClockOrder order) override;
    std::vector<GameId> stop_games(const GameTest& selected) override;

private:
    using Jobs = std::deque<GameJob>;

    void work(int slot, LiveGame& live);
    std::optional<std::pair<GameJob, EngineLoan>> take_job(int slot, LiveGame& live);
    Jobs::iterator choose_job(int slot, Seconds waited);
    std::vector<std::string> engines_to_come() const;
    void deliver(GameOutcome outcome);
    bool is_urgent() const;

    LocalSettings settings_;
    std::shared_ptr<EnginePool> engines_;
    std::vector<int> cpus_;
    ProcessorQueue processors_{static_cast<int>(cpus_.size())};
    /// One for each worker. The first is there from the start, since a human waits with it.
    std::deque<LiveGame> live_games_{1};
    bool are_held_ = false;
    std::unique_ptr<Player> human_;

    std::mutex mutex_;
    std::condition_variable job_may_begin_;
    std::condition_variable became_urgent_;
    Jobs jobs_;
    /// How many jobs have begun ahead of the first of `jobs_`.
    std::size_t overtakings_ = 0;
    std::vector<GameOutcome> outcomes_;
    bool has_failure_ = false;
    bool cancelled_ = false;
    std::vector<std::jthread> workers_;
};

} // namespace hexarena
