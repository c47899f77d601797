#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/base/os/interrupts.hpp"
#include "lib/event/executors/executor.hpp"
#include "lib/event/run/dispatcher.hpp"
#include "lib/event/run/failed_engines.hpp"
#include "lib/event/run/input_watch.hpp"
#include "lib/event/run/job_maker.hpp"
#include "lib/event/run/run_observer.hpp"
#include "lib/event/run/saved_games.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {

/// The main loop of a run, and the only writer of its database. It keeps an executor supplied with
/// jobs, saves the games in progress, checks each outcome by replaying it, stores outcomes in
/// groups, and tells its observers of a game only once that is durable.
class Coordinator {
public:
    using StopRequest = hexarena::StopRequest;

    Coordinator(Database& database, Schedule& schedule, Dispatcher& dispatcher,
                const JobMaker& jobs, Executor& executor, std::vector<RunObserver*> observers,
                FailureLimits limits);

    /// Plays until nothing more can be played, or until `stop_request` asks to stop. Throws `Error`
    /// if storage fails.
    void run(const StopRequest& stop_request);

    /// The same, and calls `between_steps` many times a second, when every finished game is stored.
    /// The run does not end while that returns true, unless it is asked to stop.
    void run(const StopRequest& stop_request, const std::function<bool()>& between_steps);

    // The rest is for `between_steps`.

    /// Starts no more games. Running ones wait after their present move, unless they are to finish
    /// or the executor cannot hold them. Returns whether they wait.
    bool pause(bool finish_games);
    void go_on();
    bool is_paused() const { return is_paused_; }

    /// Goes on from the state that the database now holds, and stops the games that this no longer
    /// needs. Their moves stay saved. `on_failure` is applied to the `failed` engines.
    void reload(TournamentState state, const std::vector<FailedEngine>& failed);

    /// Gives an engine games again, with a clean record of faults.
    void end_suspension(PlayerId player);

    /// Passes a message on to the observers.
    void announce(std::string text) { warnings_.push_back(std::move(text)); }

private:
    void save_running_games();
    void step(std::vector<GameOutcome> outcomes);
    void accept(GameOutcome outcome);
    void count_void(const GameJob& job, std::optional<Seat> culprit);
    void count_failed_start(PlayerId player, const std::string& name);
    bool give_up_on_blocking_engine();
    void give_up_on(PlayerId player, const std::string& name, const std::string& cause);
    void heed_inputs(const std::vector<InputWatch::Finding>& findings);
    void replan();
    void count_fault(const GameJob& job, const GameOutcome& outcome, PerSeat<PlayerId> players);
    void withdraw_unwanted();
    void stop_unwanted_games();
    void notify_observers();
    bool can_make_job(GameId game) const;
    GameJob job_for(GameId game) const;

    Database& database_;
    Schedule& schedule_;
    Dispatcher& dispatcher_;
    const JobMaker& jobs_;
    Executor& executor_;
    std::vector<RunObserver*> observers_;
    FailureLimits limits_;
    SavedGames saved_games_;
    InputWatch inputs_{database_};
    std::set<PlayerId> changed_; ///< Engines whose inputs have changed during the run.

    bool winding_down_ = false;
    bool is_paused_ = false;
    bool are_games_held_ = false;
    std::chrono::steady_clock::time_point last_save_ = std::chrono::steady_clock::now();
    std::map<PlayerId, int> faults_in_a_row_;
    std::map<PlayerId, std::size_t> failed_starts_in_a_row_;
    std::map<GameId, int> void_attempts_;
    std::map<GameId, Seat> unstarted_; ///< Abandoned games, by the seat that could not start.
    int abandoned_in_a_row_ = 0;

    // What the current step has to store, and then to report to the observers.
    std::vector<FinishedGame> finished_;
    std::vector<std::pair<GameJob, GameOutcome>> accepted_;
    std::vector<std::string> warnings_;
};

} // namespace hexarena
