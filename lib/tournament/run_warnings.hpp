#pragma once

#include <set>
#include <unordered_set>

#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// Warns early, and once, when games repeat each other, so that a long run is not wasted. It
/// remembers only the first few thousand games; the final summary counts all repeats.
class RepeatWatch final : public RunObserver {
public:
    explicit RepeatWatch(RunObserver& display) : display_(display) {}

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    RunObserver& display_;
    std::unordered_set<std::uint64_t> seen_;
    int repeats_ = 0;
};

/// Says once of each engine that it writes text which is no reply.
class StrayTextWatch final : public RunObserver {
public:
    explicit StrayTextWatch(RunObserver& display) : display_(display) {}

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    RunObserver& display_;
    std::set<std::string> told_;
};

} // namespace hexarena
