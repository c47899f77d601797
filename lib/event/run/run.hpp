#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/engines/entrants/input_watch.hpp"
#include "lib/event/run/admission.hpp"
#include "lib/event/run/game_numbers.hpp"
#include "lib/event/run/job_maker.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/run/run_observers.hpp"
#include "lib/event/run/saved_games.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {

/// One run of a tournament. It owns the database, of which it is the only writer, the schedule and
/// the executor. It keeps the executor supplied with jobs, saves the games in progress, checks each
/// outcome by replaying it, stores outcomes in groups, and tells its observers of a game only once
/// that is durable. Between two steps it carries out the organiser's requests.
class Run {
public:
    /// Does what `start_run` describes. `display` gets the notices, and is the first observer.
    Run(RunSetup setup, RunObserver& display, StopRequest stop_request);

    void add_observer(RunObserver& observer) { observers_.add(observer); }

    /// Plays until nothing more can be played, or until it is asked to stop. Call it once. Throws
    /// `Error` if storage fails, after saving the games elsewhere if the database is lost.
    TournamentStatus play();

private:
    Run(RunSetup& setup, RunStart start, RunObserver& display, StopRequest stop_request);

    void play_games();
    bool has_work();
    void wind_up(std::vector<GameOutcome> outcomes, bool is_abrupt);
    void step(std::vector<GameOutcome> outcomes = {});
    void accept(GameOutcome outcome);
    void replan();
    void load_schedule();
    void note_external_players();
    void save_running_games(Seconds least_age);

    void heed_void(GameId game, std::optional<PlayerId> unstarted);
    void heed_inputs(const std::vector<InputWatch::Finding>& findings);
    void give_up_on(PlayerId player, const std::string& cause);
    void withdraw_unwanted();
    void stop_unwanted_games();

    void answer_requests();
    /// Each returns the reply, unless it begins an admission.
    std::string handle(const ChangesDatabase auto& request);
    std::string handle(const ReplayRequest& request);
    std::string handle(const ClockRequest& request);
    std::string handle(const PauseRequest& request);
    std::string handle(const ResumeRequest& request);
    std::string handle(const ReloadRequest& request);
    std::string handle(const ReinstateRequest& request);
    std::string begin_admission(std::optional<ReinstateRequest> reinstated);
    void finish_admission();
    void recall(GameId game);
    void follow_database(const std::vector<PlayerId>& failed = {});
    void publish_state() const;
    void reply(const RunRequest& sent, const std::string& text);

    JobMaker jobs() const { return {setup_.config, setup_.openings, contestants_, schedule_}; }
    const Match& match_of(Fixture fixture) const {
        return schedule_.ledger().matches()[fixture.match];
    }
    bool can_make_job(GameId game) const;
    bool is_wanted(GameId game) const;

    RunSetup setup_;
    StopRequest stop_request_;
    std::unique_ptr<Database> database_;
    std::unique_ptr<RunFolder> folder_; ///< Null if the database is in memory.
    std::unique_ptr<Executor> executor_;
    Schedule schedule_;
    std::vector<StoredPlayer> players_; ///< Only their names are kept up to date.
    std::map<PlayerId, Contestant> contestants_;
    GameNumbers numbers_;
    FailurePolicy failures_;
    SavedGames saved_games_;
    InputWatch inputs_{*database_};
    RunObserver& display_;
    RunObservers observers_;

    bool is_winding_down_ = false;
    bool is_paused_ = false;
    bool are_games_held_ = false;
    bool is_outdated_ = false;      ///< A request has changed the database.
    bool has_new_facts_ = false;    ///< There are results or departures that no plan has seen.
    std::map<GameId, int> recalls_; ///< See `GameJob::recalls`.
    Seconds last_save_{};
    Seconds last_look_for_requests_{};
    std::vector<FinishedGame> finished_; ///< What the present step has to store.
    std::optional<RunRequest> awaiting_admission_;
    std::optional<Admission> admission_; ///< Last, so that its thread ends first.
};

} // namespace hexarena
