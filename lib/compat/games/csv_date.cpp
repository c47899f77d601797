#include "lib/compat/games/csv_date.hpp"

namespace hexarena {

std::optional<std::string> parse_csv_date(std::string_view text, DateOrder order) {
    const std::optional<Date> date = parse_spreadsheet_date(text, order);
    return date ? std::optional(to_string(*date)) : std::nullopt;
}

} // namespace hexarena
