#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The header row of a CSV file of results, and where it puts each column.
struct CsvHeader {
    std::int64_t line = 0;
    char separator = ',';
    std::vector<std::string> headings; ///< Normalised by `heading_key`.
    PerSeat<std::size_t> players;
    std::size_t winner = 0;
    std::optional<std::size_t> date;
    std::optional<std::size_t> event;
    std::optional<std::size_t> round;
    std::optional<std::size_t> reason;
    std::optional<std::size_t> pair;
    /// The column of each of the `row_fields`. Empty if the table has neither a `play_hash` nor a
    /// game's `name`.
    std::vector<std::optional<std::size_t>> fields;
    std::string fault; ///< Why the file cannot be read; empty if it can.
};

/// A heading in lower case, without spaces, `_`, `-` and `#`.
std::string heading_key(std::string_view heading);

/// Looks for the header among the first lines of a file, which may have a title above it. Returns
/// nothing if the file is not a table of results, and a header with a `fault` if its columns are
/// unclear.
std::optional<CsvHeader> find_csv_header(std::string_view head);

} // namespace hexarena
