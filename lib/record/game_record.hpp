#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/hex/move.hpp"
#include "lib/hex/rules.hpp"
#include "lib/record/result.hpp"

namespace hexarena {

/// A position that was laid out instead of played, as in a puzzle.
struct Setup {
    PerColour<std::vector<Cell>> stones;
    Colour to_move = Colour::black;

    bool operator==(const Setup&) const = default;
};

/// One game, whatever its source, in piece-swap form: the first seat opens and plays Black.
/// Text is valid UTF-8, and empty when the source does not give it.
struct GameRecord {
    Rules rules;
    PerSeat<std::string> players;
    std::vector<Move> moves;      ///< The main line.
    std::optional<Result> result; ///< Nothing for an unfinished or undecided game.

    std::string event;
    std::string round;
    std::string date; ///< As SGF's `DT`: usually YYYY-MM-DD.
    /// What its source calls the game (SGF's `GN`). It distinguishes two games with the same moves
    /// from one record that is read twice.
    std::string name;

    /// The same text in the two games of an opening pair, and in no other game.
    std::string pair;
    /// How many of the first moves were dictated and not chosen by the players.
    int opening_length = 0;
    /// The thinking time of each move, or empty if the times are unknown.
    std::vector<float> seconds;

    /// The starting position, if it is not the empty board. Sources return such records only on
    /// request.
    std::optional<Setup> setup;

    std::optional<Seat> winner() const { return winner_of(result); }

    /// Whether it was forfeited before any move. Such a game scores, but is never rated.
    bool is_unplayed_forfeit() const {
        return moves.empty() && result && result->reason == Reason::forfeit;
    }

    bool operator==(const GameRecord&) const = default;
};

} // namespace hexarena
