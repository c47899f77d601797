#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/game/play/referee.hpp"

namespace hexarena {

/// A game's number within its tournament, from 1.
using GameId = std::int64_t;

struct Setting;

/// Those rules of a tournament that each of its jobs carries as they are.
struct RefereeRules {
    bool adjudicate = false; ///< End the game once the winner is proven.
    /// The share of the engines' thinking time that adjudication may spend. With 0 it has a fixed
    /// number of steps for each move.
    double solver_share = 0;

    bool operator==(const RefereeRules&) const = default;
};

/// Their rows, for a tournament's file and database, and for the line of a job.
std::vector<Setting> referee_settings(RefereeRules& rules);

/// All that is needed to play one game, anywhere.
struct GameJob : RefereeRules {
    GameId game = 0;
    GameTerms terms;
    PerSeat<Entrant> entrants;
    std::uint64_t seed = 0;
    bool keep_transcript = false; ///< Return the transcript even if nothing goes wrong.
    /// Where to go on from, after an interruption. It does not travel to other machines.
    std::optional<PlayedGame> saved;
    /// How often this run has taken the game back from its executor. It does not travel either.
    int recalls = 0;

    bool operator==(const GameJob&) const = default;
};

/// The end of an engine's process in mid-game, after which it is started again.
struct Disconnection {
    Seat seat = Seat::first;
    int moves = 0;     ///< How many had been played.
    std::string cause; ///< Worded to follow its name.

    bool operator==(const Disconnection&) const = default;
};

/// The result of one attempt at a job.
struct GameOutcome {
    GameId game = 0;
    std::optional<PlayedGame> played; ///< Nothing if the attempt is void, and must not be scored.
    std::string void_cause;           ///< Why it is void; it follows any culprit's name.
    std::optional<Seat> culprit;      ///< Whose failure lost the game or prevented it.
    std::string transcript;
    std::string error_tail; ///< The end of the culprit's standard error.
    std::string host;
    /// For each engine, a line that it wrote outside its protocol, in this game or an earlier one.
    PerSeat<std::string> stray_text;
    /// What each engine has used since this was last reported for it, which is after every game
    /// unless they are very short.
    PerSeat<std::optional<ResourceUse>> usage;
    /// The end of what each engine that `keeps_errors` wrote to its standard error in this game.
    PerSeat<std::string> kept_errors;
    /// The attempt is void because a player failed to take the game up from its saved moves.
    bool could_not_resume = false;
    /// If parts of the transcript were handed over during the game, the part after them.
    std::optional<std::string> rest_of_transcript;
    std::vector<Disconnection> disconnections; ///< Those not handed over during the game.
    int recalls = 0;                           ///< As in its job.

    bool operator==(const GameOutcome&) const = default;
};

/// Replays a game, and says what is wrong if the referee could not have produced it from `job`.
std::optional<std::string> find_flaw(const GameJob& job, const PlayedGame& played);

/// Makes the outcome void if `find_flaw` finds a flaw in its game.
void void_if_flawed(const GameJob& job, GameOutcome& outcome);

} // namespace hexarena
