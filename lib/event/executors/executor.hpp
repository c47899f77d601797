#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// Makes the player for human seats.
using HumanFactory = std::function<std::unique_ptr<Player>(const Cancellation&)>;

/// A game that an executor is playing.
struct RunningGame {
    GameId game = 0;
    PlayedGame progress;
    bool is_clock_running = false;
    /// With `keep_transcript`, the part since the game was last returned.
    std::string new_transcript;
    std::vector<Disconnection> new_disconnections; ///< Likewise.
};

/// Plays jobs, on this machine or elsewhere. Outcomes may come late, twice and in any order, and
/// may answer jobs that an earlier run submitted; but each job submitted gets at least one, unless
/// it is withdrawn or cancelled. All calls come from one thread.
class Executor {
public:
    using GameTest = std::function<bool(GameId)>;
    using Warn = std::function<void(const std::string&)>;

    virtual ~Executor() = default;

    /// Is called first. `unplayed` lists the jobs that earlier runs may have submitted: outcomes
    /// from those runs are valid only for these, and submitting one again does not play it twice.
    /// `warn` shows the organiser a warning, and may be called until the last `collect`.
    virtual void begin(const std::vector<GameJob>& /*unplayed*/, const Warn& /*warn*/) {}

    /// How many jobs should be outstanding so that no processor waits for the run.
    virtual std::size_t capacity() const = 0;

    virtual void submit(std::vector<GameJob> jobs) = 0;

    /// Returns the outcomes that have arrived. It may first wait for up to `timeout`.
    virtual std::vector<GameOutcome> collect(Seconds timeout) = 0;

    /// Tells the executor that every outcome collected so far is stored.
    virtual void acknowledge() {}

    /// Withdraws the selected jobs as far as that wastes no work, and returns those withdrawn.
    virtual std::vector<GameId> withdraw(const GameTest& selected) = 0;

    /// The same, but only for jobs that have not begun and would not lose a place in a queue.
    virtual std::vector<GameId> withdraw_waiting(const GameTest& /*selected*/) { return {}; }

    /// Abandons all work at once. Games that had finished can still be collected.
    virtual void cancel() = 0;

    // An executor that cannot reach into its games leaves the rest as it is.

    /// Whether it plays a job from its `saved` progress.
    virtual bool resumes_games() const { return false; }

    /// The games that have been going on for at least `least_age`. Call it more than once a second,
    /// or the time of unfinished moves is not all counted.
    virtual std::vector<RunningGame> running_games(Seconds /*least_age*/) { return {}; }

    /// While games are held, their clocks stand, and nobody is asked for a further move.
    virtual void hold_games(bool /*are_held*/) {}

    /// Does `PlayedGame::correct_clock` to a game, and throws as that does. Returns false if the
    /// game is not being played.
    virtual bool correct_clock(GameId /*game*/, Seat /*seat*/, ClockOrder /*order*/) {
        return false;
    }

    /// Abandons the selected games in the middle, and returns them. One that was just ending may
    /// still have an outcome.
    virtual std::vector<GameId> stop_games(const GameTest& /*selected*/) { return {}; }
};

/// Plays a fixed list of jobs, for callers that need no schedule and no database. `take` gets each
/// outcome once, in the order of the jobs, after `void_if_flawed`; a void game is not tried again.
/// `on_wait` is called several times a second. The jobs must have different numbers. `begin` and
/// `acknowledge` are left to the caller, for an executor that needs them.
void play_in_order(Executor& executor, const std::vector<GameJob>& jobs,
                   const std::function<void(const GameJob&, const GameOutcome&)>& take,
                   const std::function<void()>& on_wait = {});

} // namespace hexarena
