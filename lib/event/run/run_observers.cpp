#include "lib/event/run/run_observers.hpp"

#include <string>

#include "lib/event/executors/executor.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

void RunObservers::release(const Schedule& schedule) {
    for (RunObserver* observer : observers_) {
        for (const auto& [job, outcome] : outcomes_) {
            observer->on_outcome(job, outcome);
        }
        for (const std::string& warning : warnings_) {
            observer->on_warning(warning);
        }
        observer->on_progress(schedule);
    }
    outcomes_.clear();
    warnings_.clear();
}

void RunObservers::tell_of(const GameJob& job, const RunningGame& running, bool has_moved) const {
    for (RunObserver* observer : observers_) {
        if (has_moved) {
            observer->on_moves(job, running.progress);
        }
        if (!running.new_transcript.empty()) {
            observer->on_transcript(job, running.new_transcript);
        }
    }
}

} // namespace hexarena
