#pragma once

#include <iosfwd>
#include <string>

#include "formats/table/output_format.hpp"
#include "lib/archive/chosen_game.hpp"

namespace hexarena {

struct ShowOptions {
    PositionChoice choice;
    OutputFormat format = OutputFormat::text;
    bool step = false; ///< Go through the game from the keyboard.
};

/// Prints a position and returns the exit status.
int show_game(const ShowOptions& options, std::ostream& out);

/// The players, the board after `move_count` moves, the last move and, at the end, the result.
std::string position_text(const GameRecord& record, std::size_t move_count, bool colour);

} // namespace hexarena
