#include "lib/event/executors/executor.hpp"

namespace hexarena {

void play_in_order(Executor& executor, const std::vector<GameJob>& jobs,
                   const std::function<void(const GameJob&, const GameOutcome&)>& take,
                   const std::function<void()>& on_wait) {
    executor.submit(jobs);
    std::map<GameId, GameOutcome> finished;
    for (const GameJob& job : jobs) {
        while (!finished.contains(job.game)) {
            for (GameOutcome& outcome : executor.collect(Seconds(0.1))) {
                finished.try_emplace(outcome.game, std::move(outcome));
            }
            if (on_wait) {
                on_wait();
            }
        }
        GameOutcome outcome = std::move(finished.extract(job.game).mapped());
        void_if_flawed(job, outcome);
        take(job, outcome);
    }
}

} // namespace hexarena
