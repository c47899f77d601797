#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/engines/entry/gtp_dialect.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The `boardsize` command. It has one number for a square board, since some engines refuse a
/// second.
std::string boardsize_command(BoardSize size);

/// The game for OpenSpiel on this board, with the other parameters of the one that it was started
/// with, such as `hex(swap=True)`.
std::string openspiel_game(std::string_view own_game, BoardSize size, bool allows_swap);

/// The name of a cell for an engine that uses this grid.
std::string to_vertex(Cell cell, CellGrid grid, BoardSize size);

/// The inverse of `to_vertex`. The cell may lie off the board.
std::optional<Cell> parse_vertex(std::string_view text, CellGrid grid, BoardSize size);

/// Reads a cell as an older OpenSpiel names it: any letter, then the column and the row, as in
/// `x(2,1)` for c2.
std::optional<Cell> parse_action_name(std::string_view text);

// The GTP commands that tell an engine its time, in its own dialect. Commands that the engine does
// not list are left out.

/// The commands that switch on the engine's time management. They are sent once, before the user's
/// set-up commands, so that those can override them.
std::vector<std::string> commands_to_heed_clock(ClockStyle style, const EngineGreeting& engine,
                                                const TimeControl& control);

/// The commands that state the time control. They are sent on an empty board.
std::vector<std::string> commands_to_set_clock(ClockStyle style, const EngineGreeting& engine,
                                               const TimeControl& control);

/// The command that states the time left before a move. `colour` is the colour that the engine
/// believes it plays.
std::optional<std::string> command_to_tell_time(ClockStyle style, const EngineGreeting& engine,
                                                const Clock& clock, Colour colour);

/// `b` or `w`.
constexpr char gtp_letter(Colour colour) {
    return name_of(colour).front();
}

} // namespace hexarena
