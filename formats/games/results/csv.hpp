#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/games/game_format.hpp"
#include "formats/games/result_row.hpp"
#include "formats/games/results/csv_header.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// The ISO form of a date as a spreadsheet may show it: with the year first, with the English name
/// of its month, as D.M.YYYY, or in the given order. Nothing where that would be a guess.
std::optional<std::string> parse_csv_date(std::string_view text, DateOrder order);

/// Reads a table of results as spreadsheets save it. `text` is at the start of the file, in which
/// `find_csv_header` found `header`.
void read_csv_results(TextStream& text, const CsvHeader& header, DateOrder order,
                      const ResultSink& sink);

/// `first,second,winner` and a line break. `metadata` adds the reason, board, length, event,
/// round, date, name and pair.
std::string csv_heading(bool metadata);

/// One line under that heading. The winner is a name, or empty for an unfinished game. Throws
/// `Error` if the name would not say who won.
std::string to_csv_line(const GameRecord& record, bool metadata);

extern const GameFormat csv_format;

} // namespace hexarena
