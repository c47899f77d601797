#pragma once

#include "lib/job/executor.hpp"
#include "lib/os/interrupts.hpp"
#include "lib/store/writer.hpp"
#include "lib/tournament/dispatcher.hpp"
#include "lib/tournament/job_maker.hpp"
#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// How much failure a run puts up with.
struct FailureLimits {
    int faults_in_a_row = 10; ///< Before an engine is suspended; 0 for never.
    int attempts = 5;         ///< At one game, before it is left for the next run.
    int abandoned_games = 10; ///< In a row, before the run gives up.
    OnFailure on_failure = OnFailure::wait;
    /// The waits after an engine fails to start once, twice and so on. After the last it gets one
    /// more try.
    std::vector<Seconds> start_delays{Seconds(1), Seconds(3), Seconds(11), Seconds(45)};
};

/// The one writer of a running tournament. It keeps an executor supplied with jobs, replays each
/// outcome, stores outcomes in groups, and tells its observers of a game only once that is durable.
class Coordinator {
public:
    using StopRequest = hexarena::StopRequest;

    Coordinator(Database& database, Schedule& schedule, Dispatcher& dispatcher,
                const JobMaker& jobs, Executor& executor, std::vector<RunObserver*> observers,
                FailureLimits patience);

    /// Returns when nothing more can be played, or when asked to. Throws `Error` if storage fails.
    void run(const StopRequest& stop_request);

private:
    void step(std::vector<GameOutcome> outcomes);
    void accept(GameOutcome outcome);
    void count_void(const GameJob& job, std::optional<Seat> culprit);
    void count_failed_start(PlayerId player, const std::string& name);
    bool give_up_on_blocker();
    void give_up_on(PlayerId player, const std::string& name, const std::string& cause);
    void replan();
    void count_fault(const GameJob& job, const GameOutcome& outcome, PerSeat<PlayerId> players);
    void withdraw_unwanted();
    void tell_observers();
    GameJob job_for(GameId game) const;

    Database& database_;
    Schedule& schedule_;
    Dispatcher& dispatcher_;
    const JobMaker& jobs_;
    Executor& executor_;
    std::vector<RunObserver*> observers_;
    FailureLimits patience_;

    bool winding_down_ = false;
    std::map<PlayerId, int> faults_in_a_row_;
    std::map<PlayerId, std::size_t> rests_in_a_row_;
    std::map<GameId, int> void_attempts_;
    std::map<GameId, Seat> unstarted_; ///< Abandoned games, by the seat that could not start.
    int abandoned_in_a_row_ = 0;

    // What the present step has to store, and then to tell.
    std::vector<FinishedGame> finished_;
    std::vector<std::pair<GameJob, GameOutcome>> accepted_;
    std::vector<std::string> warnings_;
};

} // namespace hexarena
