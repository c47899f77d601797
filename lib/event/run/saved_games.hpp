#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/executors/executor.hpp"
#include "lib/event/store/games_in_progress.hpp"

namespace hexarena {

/// Stores the games of a run as they go, and decides whether one that was interrupted goes on from
/// there or is replayed.
class SavedGames {
public:
    /// Loads what earlier runs have left, and marks it as interrupted.
    SavedGames(Database& database, OnInterruption policy, bool executor_resumes_games);

    /// Stores a running game, unless nothing that is shown of it has changed. Returns whether it
    /// has new moves.
    bool save(const GameJob& job, const RunningGame& running);

    /// Stores the event. Returns its text with the cause, which may quote the engine and so is only
    /// for the terminal.
    std::string record(const GameJob& job, const Disconnection& drop);

    /// Notes that nobody is playing a game, or any game, at present.
    void interrupt(std::optional<GameId> game = std::nullopt);

    /// Notes that an attempt has ended. The progress of a void one is kept.
    void end_attempt(const GameOutcome& outcome);

    /// Notes that a game is to go on from other moves or with another engine than were tried.
    void forget_attempts(GameId game);

    /// Call it before a job is submitted. If its game was interrupted, either sets `job.saved` or
    /// drops the saved moves. Returns the text of the event, if it has recorded one.
    std::optional<std::string> take_up(GameJob& job);

    /// Loads the games and the engines again, after something else has changed the database.
    void reload();

private:
    std::uint64_t conditions_of(const GameJob& job) const;
    std::optional<std::string> why_replay(const GameJob& job, const GameInProgress& saved) const;

    Database& database_;
    OnInterruption policy_;
    bool executor_resumes_games_;
    std::map<std::string, std::string> identities_; ///< Each engine's facts, with its clock.
    std::map<GameId, GameInProgress> games_;
    std::set<GameId> taken_up_;    ///< Recorded as going on, and without a new move since.
    std::set<GameId> not_resumed_; ///< An engine failed to go on with them.
};

} // namespace hexarena
