#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lib/event/executors/executor.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

/// The observers of a run. It holds back what they are to learn until that has been stored.
class RunObservers {
public:
    void add(RunObserver& observer) { observers_.push_back(&observer); }
    /// For one that must learn of each game even if the others fail.
    void add_in_front(RunObserver& observer) { observers_.insert(observers_.begin(), &observer); }

    void note_outcome(GameJob job, GameOutcome outcome) {
        outcomes_.emplace_back(std::move(job), std::move(outcome));
    }

    /// Returns the text.
    const std::string& warn(std::string text) { return warnings_.emplace_back(std::move(text)); }

    /// Passes on all that was noted, and then the progress.
    void release(const Schedule& schedule);

    /// Tells them at once of a game in progress that has been saved.
    void tell_of(const GameJob& job, const RunningGame& running, bool has_moved) const;

private:
    std::vector<RunObserver*> observers_;
    std::vector<std::pair<GameJob, GameOutcome>> outcomes_;
    std::vector<std::string> warnings_;
};

} // namespace hexarena
