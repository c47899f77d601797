#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Text as one field of a CSV file: quoted where needed, and behind an apostrophe where a
/// spreadsheet would run it as a formula.
std::string csv_field(std::string_view text);

/// An unquoted field without the apostrophe that `csv_field` may have put before it.
std::string_view without_formula_guard(std::string_view field);

} // namespace hexarena
