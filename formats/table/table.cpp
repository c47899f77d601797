#include "formats/table/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace hexarena {

Field Field::fixed(double number, int decimals) {
    if (!std::isfinite(number)) {
        return {};
    }
    std::string spelt = fmt::format("{:.{}f}", number, decimals);
    if (spelt.starts_with('-') && spelt.find_first_not_of("-0.") == std::string::npos) {
        spelt.erase(0, 1);
    }
    return figure(std::move(spelt));
}

Field Field::percent(double share, int decimals) {
    return std::isfinite(share) ? figure(fixed(100 * share, decimals).text() + '%') : Field();
}

Field Field::figure(std::string spelt) {
    Field field(std::move(spelt));
    field.is_figure_ = true;
    return field;
}

bool Table::has_figures(std::size_t column) const {
    return std::ranges::any_of(rows, [&](const std::vector<Field>& row) {
        return column < row.size() && row[column].is_figure();
    });
}

} // namespace hexarena
