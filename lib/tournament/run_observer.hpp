#pragma once

#include "lib/job/game_job.hpp"
#include "lib/schedule/schedule.hpp"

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
};

} // namespace hexarena
