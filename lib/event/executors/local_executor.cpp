#include "lib/event/executors/local_executor.hpp"

#include <exception>
#include <limits>

#include <fmt/format.h>

#include "lib/base/os/host.hpp"
#include "lib/base/process/process.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/executors/game_runner.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena {

LocalExecutor::LocalExecutor(const LocalSettings& settings, const HumanFactory& make_human)
    : settings_(settings), cpus_(available_cpus()),
      human_(make_human ? make_human(live_games_.front().cancellation()) : nullptr) {
    constexpr std::size_t own_descriptors = 48;
    reserve_descriptors(
        own_descriptors +
        settings.concurrency *
            (1 + Process::descriptors * std::min(settings.engines, EngineCache::capacity)));
    if (settings.concurrency * settings.cpus_per_game > std::ssize(cpus_)) {
        throw UsageError(fmt::format("cannot pin {} games to {} processors each: there are {}",
                                     settings.concurrency, settings.cpus_per_game, cpus_.size()));
    }
}

LocalExecutor::~LocalExecutor() {
    cancel();
}

std::size_t LocalExecutor::capacity() const {
    return settings_.concurrency + settings_.reserve;
}

void LocalExecutor::submit(std::vector<GameJob> jobs) {
    const std::scoped_lock lock(mutex_);
    for (GameJob& job : jobs) {
        jobs_.push_back(std::move(job));
        if (std::ssize(workers_) < settings_.concurrency) {
            const auto first = cpus_.begin() + std::ssize(workers_) * settings_.cpus_per_game;
            LiveGame& live = workers_.empty() ? live_games_.front() : live_games_.emplace_back();
            live.hold(are_held_);
            workers_.emplace_back(&LocalExecutor::work, this,
                                  std::vector(first, first + settings_.cpus_per_game),
                                  std::ref(live));
        }
    }
    job_added_.notify_all();
}

std::vector<GameOutcome> LocalExecutor::collect(Seconds timeout) {
    std::unique_lock lock(mutex_);
    became_urgent_.wait_for(lock, timeout, [this] { return is_urgent(); });
    has_failure_ = false;
    return std::exchange(outcomes_, {});
}

std::vector<GameId> LocalExecutor::withdraw(const GameTest& selected) {
    const std::scoped_lock lock(mutex_);
    std::vector<GameId> withdrawn;
    std::deque<GameJob> kept;
    for (GameJob& job : jobs_) {
        if (selected(job.game)) {
            withdrawn.push_back(job.game);
        } else {
            kept.push_back(std::move(job));
        }
    }
    jobs_ = std::move(kept);
    return withdrawn;
}

void LocalExecutor::cancel() {
    {
        const std::scoped_lock lock(mutex_);
        cancelled_ = true;
    }
    job_added_.notify_all();
    stop_games([](GameId) { return true; });
    for (const LiveGame& live : live_games_) {
        live.cancellation().trigger();
    }
    workers_.clear();
}

std::vector<RunningGame> LocalExecutor::running_games(Seconds least_age) {
    std::vector<RunningGame> games;
    for (LiveGame& live : live_games_) {
        if (auto game = live.look(least_age)) {
            games.push_back(std::move(*game));
        }
    }
    return games;
}

void LocalExecutor::hold_games(bool are_held) {
    are_held_ = are_held;
    for (LiveGame& live : live_games_) {
        live.hold(are_held);
    }
}

std::vector<GameId> LocalExecutor::stop_games(const GameTest& selected) {
    std::vector<GameId> stopped;
    for (LiveGame& live : live_games_) {
        if (const auto game = live.stop(selected)) {
            stopped.push_back(*game);
        }
    }
    return stopped;
}

void LocalExecutor::work(const std::vector<int>& cpus, LiveGame& live) {
    const bool shares_processors = settings_.concurrency > 1 && cpus.empty();
    GameRunner runner(live.cancellation(), human_.get(),
                      shares_processors ? &processors_ : nullptr);
    while (const auto job = take_job(live, runner.engines())) {
        std::optional<GameOutcome> outcome;
        try {
            if (!cpus.empty()) {
                pin_thread(cpus);
            }
            outcome = runner.play(*job, &live);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): a stopped game has no outcome
        } catch (const std::exception& error) {
            outcome = {.game = job->game, .void_cause = error.what(), .host = host_name()};
        }
        std::optional<std::string> rest_of_transcript = live.end();
        end_job(*job);
        if (outcome) {
            outcome->rest_of_transcript = std::move(rest_of_transcript);
            deliver(std::move(*outcome));
        }
    }
}

/// The game begins under the lock, so that it can always be either withdrawn or stopped.
std::optional<GameJob> LocalExecutor::take_job(LiveGame& live, const EngineCache& engines) {
    std::unique_lock lock(mutex_);
    job_added_.wait(lock, [this] { return cancelled_ || !jobs_.empty(); });
    if (cancelled_) {
        return std::nullopt;
    }
    const bool keeps_order =
        settings_.engines <= EngineCache::capacity || overtakings_ >= capacity();
    const auto chosen = keeps_order ? jobs_.begin() : cheapest_job(engines);
    overtakings_ = chosen == jobs_.begin() ? 0 : overtakings_ + 1;
    GameJob job = std::move(*chosen);
    jobs_.erase(chosen);
    for (const Entrant& entrant : job.entrants.values) {
        playing_.insert(entrant.engine.name);
    }
    live.begin(job);
    return job;
}

/// The first of the jobs that start the fewest engines. An engine that another thread is playing
/// counts for more, since that thread could go on with it.
std::deque<GameJob>::iterator LocalExecutor::cheapest_job(const EngineCache& engines) {
    auto cheapest = jobs_.begin();
    int least_cost = std::numeric_limits<int>::max();
    for (auto job = jobs_.begin(); job != jobs_.end() && least_cost > 0; ++job) {
        int cost = 0;
        for (const Seat seat : both_seats) {
            const Entrant& entrant = job->entrants[seat];
            if (!entrant.restart && entrant.has_process() && !engines.holds(*job, seat)) {
                cost += playing_.contains(entrant.engine.name) ? 3 : 2;
            }
        }
        if (cost < least_cost) {
            cheapest = job;
            least_cost = cost;
        }
    }
    return cheapest;
}

void LocalExecutor::end_job(const GameJob& job) {
    const std::scoped_lock lock(mutex_);
    for (const Entrant& entrant : job.entrants.values) {
        playing_.erase(playing_.find(entrant.engine.name));
    }
}

void LocalExecutor::deliver(GameOutcome outcome) {
    const std::scoped_lock lock(mutex_);
    has_failure_ |= outcome.culprit || !outcome.played;
    outcomes_.push_back(std::move(outcome));
    if (is_urgent()) {
        became_urgent_.notify_one();
    }
}

/// Whether `collect` should return at once: after a failure, or when the queue is running low.
/// Otherwise it waits for its whole timeout, so that many outcomes share one write to disk.
bool LocalExecutor::is_urgent() const {
    return has_failure_ || (!outcomes_.empty() && jobs_.size() < settings_.reserve / 2);
}

ExecutorKind local_executor() {
    const auto plan = [](const TournamentConfig& config, const HumanFactory& make_human) {
        if (config.executor.settings) {
            config.executor.settings->allow_only({"kind"});
        }
        LocalSettings settings{config.concurrency, config.cpus_per_game, config.players.size()};
        if (config.players.size() > engines_kept_running) {
            // Each thread needs enough jobs to choose from to find those of its own engines.
            settings.reserve += 32 * static_cast<std::size_t>(config.concurrency - 1);
        }
        if (config.has_human()) {
            settings.reserve = 0; // Each result is then shown before the next game asks for a move.
        }
        const LocalExecutor fits_this_machine(settings);
        return ExecutorPlan{
            .games_at_once = config.concurrency, .keeps_to_machine = true, .make = [=](Database&) {
                return std::make_unique<LocalExecutor>(settings, make_human);
            }};
    };
    return {"local", plan};
}

} // namespace hexarena
