#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Text as one field of a CSV file: quoted where needed, and behind an apostrophe where a
/// spreadsheet would run it as a formula.
std::string csv_field(std::string_view text);

/// An unquoted field without the apostrophe that `csv_field` may have put before it.
std::string_view without_formula_guard(std::string_view field);

/// Splits one row of a CSV file into `fields`, which are unquoted, trimmed, and freed of the guard
/// that `csv_field` adds. Returns false if a quote is still open, as when a field has a line break.
bool split_csv_row(std::string_view row, char separator, std::vector<std::string>& fields);

} // namespace hexarena
