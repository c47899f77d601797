#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/record/date.hpp"

namespace hexarena {

/// The result of `parse_spreadsheet_date` as ISO text.
std::optional<std::string> parse_csv_date(std::string_view text, DateOrder order);

} // namespace hexarena
