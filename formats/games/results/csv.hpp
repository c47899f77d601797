#pragma once

#include <string>

#include "formats/games/game_format.hpp"
#include "formats/games/result_row.hpp"
#include "formats/games/results/csv_header.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Reads a table of results as spreadsheets save it. `text` must be at the start of the file, in
/// which `find_csv_header` found `header`.
void read_csv_results(TextStream& text, const CsvHeader& header, DateOrder order,
                      const ResultSink& sink);

/// The header row `first,second,winner`, with a line break. `metadata` adds the reason, board,
/// length, event, round, date, name and pair.
std::string csv_heading(bool metadata);

/// The game as a row under that header. The winner is a name, or empty for an unfinished game.
/// Throws `Error` if the winner's name is empty or is also the loser's.
std::string to_csv_line(const GameRecord& record, bool metadata);

extern const GameFormat csv_format;

} // namespace hexarena
