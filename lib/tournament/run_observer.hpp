#pragma once

#include "lib/schedule/schedule.hpp"
#include "lib/values/game_job.hpp"

namespace hexarena {

/// Is told how a run goes, on the coordinator's thread and off the players' clocks.
class RunObserver {
public:
    virtual ~RunObserver() = default;

    /// An attempt has ended, void or not, and is now durable.
    virtual void on_outcome(const GameJob& /*job*/, const GameOutcome& /*outcome*/) {}

    /// Something that the organiser should know.
    virtual void on_warning(const std::string& /*text*/) {}

    /// Called many times a second, and after each group of outcomes.
    virtual void on_progress(const Schedule& /*schedule*/) {}

    /// Something to show at once. It may come before `on_start`.
    virtual void on_notice(const std::string& /*text*/) {}

    /// The engines have been tried, and the games are about to begin.
    virtual void on_start() {}
};

/// As in "Game 7: ada - bo: bo wins, crash after 12 moves (ada exited with status 1)".
std::string describe_outcome(const GameJob& job, const GameOutcome& outcome);

} // namespace hexarena
