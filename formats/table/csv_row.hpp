#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Splits one row of a CSV file into `fields`, which are unquoted, trimmed, and freed of the guard
/// that `csv_field` adds. Returns false if a quote is still open, as when a field has a line break.
bool split_csv_row(std::string_view row, char separator, std::vector<std::string>& fields);

} // namespace hexarena
