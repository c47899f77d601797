#pragma once

// Endgames in which the two colours must play differently. In nearly every other position of Hex, a
// cell that is good for one colour is good for the other.

#include <cstdint>
#include <optional>
#include <vector>

#include "lib/game/rules/game.hpp"

namespace hexarena {

/// A full board but for eight or nine cells, with as many stones of each colour. Whoever moves can
/// win, but no move wins for both colours.
class Endgame {
public:
    static constexpr int shortest_side = 6;

    /// Each `number` gives one of a few problems, somewhere on the board.
    Endgame(int side, std::uint64_t number);

    /// A game with this position, as a protocol with a side swap shows it. If White is to move,
    /// Black has passed once.
    Game game(const Rules& rules, Colour mover, bool is_swapped) const;

    /// The colour that wins by moving to this cell, if there is one.
    std::optional<Colour> wins_for(Cell cell) const;

private:
    PerColour<std::vector<Cell>> stones_;
    PerColour<std::vector<Cell>> winning_moves_;
};

} // namespace hexarena
