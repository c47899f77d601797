#include "lib/job/local_executor.hpp"

#include <fmt/format.h>

#include "lib/job/game_runner.hpp"
#include "lib/os/host.hpp"
#include "lib/process/process.hpp"

namespace hexarena {

LocalExecutor::LocalExecutor(const LocalSettings& settings, const HumanFactory& make_human)
    : settings_(settings), cpus_(available_cpus()),
      human_(make_human ? make_human(cancellation_) : nullptr) {
    constexpr std::size_t own_descriptors = 48;
    reserve_descriptors(own_descriptors + settings.concurrency * Process::descriptors *
                                              std::min(settings.engines, EngineCache::capacity));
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
            workers_.emplace_back(&LocalExecutor::work, this,
                                  std::vector(first, first + settings_.cpus_per_game));
        }
    }
    job_added_.notify_all();
}

std::vector<GameOutcome> LocalExecutor::collect(Seconds patience) {
    std::unique_lock lock(mutex_);
    became_urgent_.wait_for(lock, patience, [this] { return is_urgent(); });
    has_trouble_ = false;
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
    cancellation_.trigger();
    workers_.clear();
}

void LocalExecutor::work(const std::vector<int>& cpus) {
    GameRunner runner(cancellation_, human_.get());
    while (const auto job = take_job()) {
        try {
            if (!cpus.empty()) {
                pin_thread(cpus);
            }
            deliver(runner.play(*job));
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            deliver({.game = job->game, .void_cause = error.what(), .host = host_name()});
        }
    }
}

std::optional<GameJob> LocalExecutor::take_job() {
    std::unique_lock lock(mutex_);
    job_added_.wait(lock, [this] { return cancelled_ || !jobs_.empty(); });
    if (cancelled_) {
        return std::nullopt;
    }
    GameJob job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
}

void LocalExecutor::deliver(GameOutcome outcome) {
    const std::scoped_lock lock(mutex_);
    has_trouble_ |= outcome.culprit || !outcome.played;
    outcomes_.push_back(std::move(outcome));
    if (is_urgent()) {
        became_urgent_.notify_one();
    }
}

/// Otherwise outcomes wait out the caller's patience, so that many share one write to disk.
bool LocalExecutor::is_urgent() const {
    return has_trouble_ || (!outcomes_.empty() && jobs_.size() < settings_.reserve / 2);
}

} // namespace hexarena
