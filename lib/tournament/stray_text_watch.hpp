#pragma once

#include <set>

#include "lib/tournament/run_observer.hpp"

namespace hexarena {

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
