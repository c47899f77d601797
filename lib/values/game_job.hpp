#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lib/play/referee.hpp"
#include "lib/values/engine_entry.hpp"

namespace hexarena {

/// A game's number within its tournament, from 1.
using GameId = std::int64_t;

/// All that is needed to play one game, anywhere.
struct GameJob {
    GameId game = 0;
    GameTerms terms;
    PerSeat<Entrant> entrants;
    std::uint64_t seed = 0;
    bool adjudicate = false;      ///< End the game once the winner is proven.
    bool keep_transcript = false; ///< Even if nothing goes wrong.

    bool operator==(const GameJob&) const = default;
};

/// What came of one attempt at a job.
struct GameOutcome {
    GameId game = 0;
    std::optional<PlayedGame> played; ///< Nothing if the attempt is void, and must not be scored.
    std::string void_cause;           ///< Follows the culprit's name, if there is a culprit.
    std::optional<Seat> culprit;      ///< Whose failure lost the game or prevented it.
    std::string transcript;
    std::string error_tail; ///< The end of the culprit's standard error.
    std::string host;
    /// A line that each engine has written, in this game or before, and that was no reply.
    PerSeat<std::string> stray_text;

    bool operator==(const GameOutcome&) const = default;
};

/// Replays a game, and says what is wrong if the referee could not have produced it from `job`.
std::optional<std::string> find_flaw(const GameJob& job, const PlayedGame& played);

/// Makes the outcome void if `find_flaw` objects to its game.
void void_if_flawed(const GameJob& job, GameOutcome& outcome);

} // namespace hexarena
