#pragma once

#include "formats/games/csv_header.hpp"
#include "formats/games/result_row.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// How to read a date such as 01/02/2024, which a file cannot say for itself.
enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

/// Reads a table of results as spreadsheets save it. `text` is at the start of the file, in which
/// `find_csv_header` found `header`.
void read_csv_results(TextStream& text, const CsvHeader& header, DateOrder order,
                      const ResultSink& sink);

} // namespace hexarena
