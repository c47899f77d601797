#pragma once

#include <set>
#include <string>

#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"
#include "lib/ratings/stats/repeats.hpp"

namespace hexarena {

/// Warns early, and once, when games repeat each other, so that a long run is not wasted. It
/// remembers only the first few thousand games; the final summary counts all repeats.
class RepeatWatch final : public RunObserver {
public:
    explicit RepeatWatch(RunObserver& display) : display_(display) {}

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    RunObserver& display_;
    RepeatCounter repeats_;
    int games_ = 0;
};

/// Warns, once for each engine, that it writes text other than replies to its standard output.
class StrayTextWatch final : public RunObserver {
public:
    explicit StrayTextWatch(RunObserver& display) : display_(display) {}

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    RunObserver& display_;
    std::set<std::string> reported_;
};

} // namespace hexarena
