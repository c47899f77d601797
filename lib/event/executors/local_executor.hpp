#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "lib/event/executors/live_game.hpp"
#include "lib/event/executors/processor_queue.hpp"

namespace hexarena {

class EngineCache;

struct LocalSettings {
    int concurrency = 1;
    /// If positive, each concurrent game and its engines keep to this many processors.
    int cpus_per_game = 0;
    /// How many different engines will play, which bounds the descriptors needed.
    std::size_t engines = 2;
    /// How many jobs are queued beyond those being played, so that games continue while others are
    /// written to disk.
    std::size_t reserve = 128;
};

/// Plays jobs on this machine, on one thread for each concurrent game. They begin in order, unless
/// there are more engines than a thread keeps running. Each thread then prefers the jobs whose
/// engines it has.
class LocalExecutor final : public Executor {
public:
    /// Throws `UsageError` if there are too few descriptors or processors for the settings.
    explicit LocalExecutor(const LocalSettings& settings, const HumanFactory& make_human = {});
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
    std::vector<GameId> stop_games(const GameTest& selected) override;

private:
    void work(const std::vector<int>& cpus, LiveGame& live);
    std::optional<GameJob> take_job(LiveGame& live, const EngineCache& engines);
    std::deque<GameJob>::iterator cheapest_job(const EngineCache& engines);
    void end_job(const GameJob& job);
    void deliver(GameOutcome outcome);
    bool is_urgent() const;

    LocalSettings settings_;
    std::vector<int> cpus_;
    ProcessorQueue processors_{static_cast<int>(cpus_.size())};
    /// One for each worker. The first is there from the start, since a human waits with it.
    std::deque<LiveGame> live_games_{1};
    bool are_held_ = false;
    std::unique_ptr<Player> human_;

    std::mutex mutex_;
    std::condition_variable job_added_;
    std::condition_variable became_urgent_;
    std::deque<GameJob> jobs_;
    /// How many jobs have begun ahead of the first of `jobs_`.
    std::size_t overtakings_ = 0;
    std::multiset<std::string> playing_; ///< The names of the engines in running games.
    std::vector<GameOutcome> outcomes_;
    bool has_failure_ = false;
    bool cancelled_ = false;
    std::vector<std::jthread> workers_;
};

} // namespace hexarena
