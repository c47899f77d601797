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
namespace {

/// Whether `job` could keep `waiting` from beginning.
bool competes_with(const GameJob& job, const GameJob& waiting) {
    return std::ranges::any_of(waiting.entrants.values, [&](const Entrant& entrant) {
        return entrant.most_instances > 0 &&
               std::ranges::count(job.entrants.values, entrant.instance_name(),
                                  &Entrant::instance_name) > 0;
    });
}

} // namespace

PoolLimits LocalSettings::pool_limits() const {
    // A ladder needs all its engines in each batch, so it loads them once only if it keeps them
    // all.
    constexpr std::size_t most_by_default = 32;
    const std::size_t usual = static_cast<std::size_t>(engines_kept_running) * concurrency;
    const auto limit = static_cast<std::size_t>(most_engines);
    const bool is_large = engines > engines_kept_running;
    return {.slots = concurrency,
            .usual_size = limit > 0 ? limit : usual,
            .largest_size = limit > 0 ? limit : std::max(usual, is_large ? most_by_default : 0),
            .is_size_strict = limit > 0,
            .binds_to_slots = cpus_per_game > 0,
            .is_large_field = is_large || (limit > 0 && engines > limit)};
}

LocalExecutor::LocalExecutor(const LocalSettings& settings, const HumanFactory& make_human,
                             std::shared_ptr<EnginePool> engines)
    : settings_(settings),
      engines_(engines ? std::move(engines) : std::make_shared<EnginePool>(settings.pool_limits())),
      cpus_(available_cpus()),
      human_(make_human ? make_human(live_games_.front().cancellation()) : nullptr) {
    constexpr std::size_t own_descriptors = 48;
    const std::size_t processes =
        std::min(settings.engines * settings.concurrency, engines_->limits().largest_size);
    reserve_descriptors(own_descriptors + settings.concurrency +
                        processes * (1 + Process::descriptors));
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
            LiveGame& live = workers_.empty() ? live_games_.front() : live_games_.emplace_back();
            live.hold(are_held_);
            workers_.emplace_back(&LocalExecutor::work, this, static_cast<int>(workers_.size()),
                                  std::ref(live));
        }
    }
    job_may_begin_.notify_all();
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
    job_may_begin_.notify_all();
    stop_games([](GameId) { return true; });
    for (const LiveGame& live : live_games_) {
        live.cancellation().trigger();
    }
    workers_.clear();
    engines_->stop_idle();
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

bool LocalExecutor::correct_clock(GameId game, Seat seat, ClockOrder order) {
    return std::ranges::any_of(
        live_games_, [&](LiveGame& live) { return live.correct_clock(game, seat, order); });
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

void LocalExecutor::work(int slot, LiveGame& live) {
    const auto count = static_cast<std::size_t>(settings_.cpus_per_game);
    const std::span<const int> cpus = std::span(cpus_).subspan(slot * count, count);
    const bool shares_processors = settings_.concurrency > 1 && cpus.empty();
    GameRunner runner(live.cancellation(), human_.get(),
                      shares_processors ? &processors_ : nullptr);
    while (auto taken = take_job(slot, live)) {
        auto& [job, engines] = *taken;
        std::optional<GameOutcome> outcome;
        try {
            if (!cpus.empty()) {
                pin_thread(cpus);
            }
            outcome = runner.play(job, std::move(engines), &live);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): a stopped game has no outcome
        } catch (const std::exception& error) {
            outcome = {.game = job.game, .void_cause = error.what(), .host = host_name()};
        }
        live.end(outcome);
        if (outcome) {
            outcome->recalls = job.recalls;
            deliver(std::move(*outcome));
        }
    }
}

/// The game begins under the lock, so that it can always be either withdrawn or stopped.
std::optional<std::pair<GameJob, EngineLoan>> LocalExecutor::take_job(int slot, LiveGame& live) {
    std::unique_lock lock(mutex_);
    if (!jobs_.empty()) {
        job_may_begin_.notify_all(); // This thread's last game has given its engines back.
    }
    for (Deadline idle(forever); !cancelled_;) {
        if (jobs_.empty()) {
            job_may_begin_.wait(lock);
            idle = Deadline(forever);
            continue;
        }
        const auto chosen = choose_job(slot, idle.elapsed());
        auto engines = chosen == jobs_.end()
                           ? std::nullopt
                           : engines_->lend(seats_of(*chosen), slot,
                                            std::bind_front(&LocalExecutor::engines_to_come, this));
        if (engines) {
            overtakings_ = chosen == jobs_.begin() ? 0 : overtakings_ + 1;
            std::pair taken(std::move(*chosen), std::move(*engines));
            jobs_.erase(chosen);
            live.begin(taken.first);
            return taken;
        }
        job_may_begin_.wait_for(lock, Seconds(0.05));
    }
    return std::nullopt;
}

/// The first job that may begin, or in a large field the first of those that start the fewest
/// engines. One that has been overtaken too often is not kept waiting by later ones.
LocalExecutor::Jobs::iterator LocalExecutor::choose_job(int slot, Seconds waited) {
    if (settings_.keeps_order) {
        return jobs_.begin();
    }
    const bool is_overdue = overtakings_ >= capacity();
    const bool takes_first = is_overdue || !engines_->limits().is_large_field;
    // If the field could occupy every thread without a second copy of any engine, a short wait for
    // one that is playing is better than loading it again.
    const Seconds start = engines_->start_time();
    const bool is_patient =
        settings_.engines >= 2 * static_cast<std::size_t>(settings_.concurrency) &&
        waited < std::min(50 * start, start + Seconds(1));
    auto cheapest = jobs_.end();
    int least_cost = std::numeric_limits<int>::max();
    for (auto job = jobs_.begin(); job != jobs_.end() && least_cost > 0; ++job) {
        const bool must_yield = is_overdue && job != jobs_.begin() && competes_with(*job, jobs_[0]);
        const auto demand = must_yield ? std::nullopt : engines_->demand(seats_of(*job), slot);
        if (!demand || (!takes_first && is_patient && demand->could_wait)) {
            continue;
        }
        if (const int cost = takes_first ? 0 : 2 * demand->starts + demand->copies;
            cost < least_cost) {
            cheapest = job;
            least_cost = cost;
        }
    }
    return cheapest;
}

std::vector<std::string> LocalExecutor::engines_to_come() const {
    std::vector<std::string> names;
    for (const GameJob& job : jobs_) {
        for (const Entrant& entrant : job.entrants.values) {
            names.push_back(entrant.instance_name());
        }
    }
    return names;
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
        settings.most_engines = config.max_engines;
        const LocalExecutor fits_this_machine(settings);
        const auto engines = std::make_shared<EnginePool>(settings.pool_limits());
        return ExecutorPlan{.games_at_once = config.concurrency,
                            .keeps_to_machine = true,
                            .make =
                                [=](Database&) {
                                    return std::make_unique<LocalExecutor>(settings, make_human,
                                                                           engines);
                                },
                            .engines = engines};
    };
    return {"local", plan};
}

} // namespace hexarena
