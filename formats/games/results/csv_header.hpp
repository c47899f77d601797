#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/games/results/columns.hpp"

namespace hexarena {

/// The header row of a CSV file of results.
struct CsvHeader {
    std::int64_t line = 0;
    char separator = ',';
    ResultColumns columns;
};

/// Looks for the header among the first lines of a file, which may have a title above it. Returns
/// nothing if the file is not a table. For a table whose columns are unclear it returns a header
/// with a fault if the file `is_named`, and otherwise nothing.
std::optional<CsvHeader> find_csv_header(std::string_view head, const ResultsOptions& options);

} // namespace hexarena
