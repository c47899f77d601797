#pragma once

// Results without moves, for spreadsheets and for rating programs made for chess.

#include <string>

#include "lib/record/game_record.hpp"

namespace hexarena {

/// `first,second,winner` and a line break. `metadata` adds the reason, board, length, event,
/// round, date, name and pair.
std::string csv_heading(bool metadata);

/// One line under that heading. The winner is a name, or empty for an unfinished game. Throws
/// `Error` if the name would not say who won.
std::string to_csv_line(const GameRecord& record, bool metadata);

/// PGN headers and the result, with White as the first seat.
std::string to_pgn(const GameRecord& record);

} // namespace hexarena
