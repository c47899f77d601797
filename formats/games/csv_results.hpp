#pragma once

#include "formats/games/csv_date.hpp"
#include "formats/games/csv_header.hpp"
#include "formats/games/result_row.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// Reads a table of results as spreadsheets save it. `text` is at the start of the file, in which
/// `find_csv_header` found `header`.
void read_csv_results(TextStream& text, const CsvHeader& header, DateOrder order,
                      const ResultSink& sink);

} // namespace hexarena
