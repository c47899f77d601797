#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Formats text as one field of a CSV file. It is quoted where needed, and gets a leading
/// apostrophe where a spreadsheet would otherwise run it as a formula.
std::string csv_field(std::string_view text);

/// Splits one row of a CSV file into `fields`, which are unquoted, trimmed, and stripped of the
/// apostrophe that `csv_field` adds. Returns false if a quote is still open, as when a field has a
/// line break.
bool split_csv_row(std::string_view row, char separator, std::vector<std::string>& fields);

} // namespace hexarena
