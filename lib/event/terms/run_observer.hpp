#pragma once

#include <string>

#include "lib/event/schedule/schedule.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

class Database;

/// Receives the events of a run. It is called on the run's thread, so it does not use the
/// players' time.
class RunObserver {
public:
    virtual ~RunObserver() = default;

    /// An attempt at a game has ended, void or not, and has been stored.
    virtual void on_outcome(const GameJob& /*job*/, const GameOutcome& /*outcome*/) {}

    /// A message for the organiser. It may be shown as late as the next `on_progress`.
    virtual void on_warning(const std::string& /*text*/) {}

    /// Called many times a second, and after each group of outcomes.
    virtual void on_progress(const Schedule& /*schedule*/) {}

    /// The run has handed out all that it can, and waits for the outcomes of this many games. That
    /// holds until the next `on_progress`.
    virtual void on_wait(std::size_t /*games*/) {}

    /// A message to show at once. It may come before `on_start`.
    virtual void on_notice(const std::string& /*text*/) {}

    /// The engines have been tried, and the games are about to begin.
    virtual void on_start() {}

    /// The games have ended, and the database is about to be closed. Only the observer that was
    /// given to `Tournament::play` is told of this, and of `on_wait`.
    virtual void on_end(Database& /*database*/) {}

    /// New moves of a game in progress have been stored.
    virtual void on_moves(const GameJob& /*job*/, const PlayedGame& /*progress*/) {}

    /// With `keep_transcript`, a further part of the transcript of a game in progress. What
    /// follows the last part is the outcome's `rest_of_transcript`.
    virtual void on_transcript(const GameJob& /*job*/, const std::string& /*text*/) {}
};

/// Names a game, as in "Game 7: ada - bo".
std::string describe_job(const GameJob& job);

/// Describes an outcome, as in "Game 7: ada - bo: bo wins, crash after 12 moves (ada exited with
/// status 1)".
std::string describe_outcome(const GameJob& job, const GameOutcome& outcome);

} // namespace hexarena
