#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/game/record/markup.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {

/// What a heat map or a map of winning moves adds to one cell. Either part may be empty.
struct CellMark {
    std::string fill;  ///< A CSS colour. Only SVG shows it.
    std::string label; ///< A few characters. A terminal shows the first three, on empty cells.
};

/// A position to be drawn. Its winning chain is marked whenever the board has one.
struct Diagram {
    Board board;
    std::optional<Cell> last_move;
    std::map<Cell, int> move_numbers; ///< A stone that was swapped has the number 2.
    std::map<Cell, CellMark> marks;
    std::vector<Markup> markup; ///< Only SVG shows it, and the caption.
    std::string caption;
};

/// The current position of the game.
Diagram diagram_of(const Game& game);

/// The position after `move_count` moves, or after all of them. Illegal moves are skipped.
Diagram diagram_of(const GameRecord& record, std::size_t move_count = std::size_t(-1));

/// The position after move `last`, in which only the moves from `first` on are numbered. Both count
/// from 1. The caption gives the range, and any moves in it that place no stone.
Diagram figure_of(const GameRecord& record, std::size_t first, std::size_t last);

/// The board as lines of ASCII, each ending in a line break and none empty: `X` for Black, `O` for
/// White, the last move in parentheses and the winning chain in brackets. With `colour`, Black and
/// its edges are red, White and its edges blue.
std::string to_terminal(const Diagram& diagram, bool colour = false);

} // namespace hexarena
