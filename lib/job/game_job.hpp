#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lib/engine/engine_spec.hpp"
#include "lib/play/referee.hpp"

namespace hexarena {

/// A game's number within its tournament, from 1.
using GameId = std::int64_t;

/// Who takes a seat.
struct Entrant {
    EngineSpec engine;    ///< For a human, only the name.
    bool human = false;   ///< Plays at the terminal.
    bool restart = false; ///< A new process for every game.
    std::string sha256;   ///< What its `program_files` must hash to; empty to skip the check.

    bool operator==(const Entrant&) const = default;
};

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

} // namespace hexarena
