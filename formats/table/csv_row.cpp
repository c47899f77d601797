#include "formats/table/csv_row.hpp"

#include <algorithm>

#include "formats/table/csv_field.hpp"
#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

/// Also of the invisible spaces that come with text pasted from a web page.
std::string_view trimmed_cell(std::string_view cell) {
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        cell = trim(cell);
        if (cell.empty() || ((cell.front() | cell.back()) & 0x80) == 0) {
            break;
        }
        for (const std::string_view space : {"\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    return cell;
}

/// Moves a quoted text from the start of `row` to `text`. Returns false if it does not end.
bool take_quoted(std::string_view& row, std::string& text) {
    while (row.starts_with('"')) {
        const std::size_t close = row.find('"', 1);
        if (close == std::string_view::npos) {
            return false;
        }
        const bool is_doubled = row.substr(close + 1).starts_with('"');
        text.append(row.substr(1, is_doubled ? close : close - 1));
        row.remove_prefix(close + 1);
    }
    return true;
}

} // namespace

bool split_csv_row(std::string_view row, char separator, std::vector<std::string>& fields) {
    fields.clear();
    for (std::string quoted;; quoted.clear()) {
        row.remove_prefix(std::min(row.find_first_not_of(' '), row.size()));
        if (!take_quoted(row, quoted)) {
            return false;
        }
        const std::size_t end = row.find(separator);
        std::string_view cell = row.substr(0, end);
        if (!quoted.empty()) {
            cell = quoted.append(cell);
        }
        fields.emplace_back(without_formula_guard(trimmed_cell(cell)));
        if (end == std::string_view::npos) {
            return true;
        }
        row.remove_prefix(end + 1);
    }
}

} // namespace hexarena
