#pragma once

// The games of `hex-tourney check`, which an engine plays against a random opponent.

#include <optional>
#include <string>
#include <vector>

#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/engines/running_engine.hpp"
#include "lib/event/config/opening_book.hpp"

namespace hexarena {

struct CheckedGame {
    Seat seat = Seat::first; ///< The engine's.
    PlayedGame played;
    std::optional<double> wrong_sides; ///< See `chance_of_wrong_sides`.

    bool was_swapped() const { return played.moves.size() > 1 && played.moves[1].is_swap(); }
};

struct EngineCheck {
    std::string name;
    std::string protocol;
    EngineIdentity identity;
    std::vector<CheckedGame> games;
    std::vector<std::string> faults;  ///< Sentences on what would cost it games.
    std::vector<std::string> remarks; ///< Sentences on what would not.
    std::string mend;                 ///< What to change, if that is known.
    std::string error_tail;           ///< At its first fault.
    ResourceUse usage;

    bool is_ready() const { return faults.empty(); }
};

/// Plays whole games in both seats, with and without a swap, under the first seat's part of
/// `terms`. The engine's program must have been located. A dialect is named as the mend only if the
/// games went well with it. Throws `Cancelled`, and `Error` if the machine is at fault.
EngineCheck check_by_playing(const EngineSpec& spec, const GameTerms& terms,
                             const Cancellation* cancellation = nullptr);

/// Builds and checks every engine of a tournament, under its rules and limits, `concurrency` at a
/// time. `notify` is told as each is done, from one thread at a time.
std::vector<EngineCheck> check_entrants(TournamentConfig config, const OpeningBook& openings,
                                        const NoticeSink& notify, const StopRequest& stop_request);

/// Evidence that a seat has played for its opponent's sides of the board: its stones joined those,
/// and it did not win soon after. Returns the chance, from 0.001 to 0.5, that as many random stones
/// would have done that; or nothing if the game gives no such evidence.
std::optional<double> chance_of_wrong_sides(const Game& game, Seat seat);

} // namespace hexarena
