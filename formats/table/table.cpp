#include "formats/table/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "formats/table/table_layout.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

std::string laid_out(const Table& table, OutputFormat format) {
    const TableLayout layout(table, format);
    std::string text = layout.head();
    for (const std::vector<Field>& row : table.rows) {
        text += layout.line(row);
    }
    return text + layout.foot(table.notes);
}

/// Skips leading apostrophes, so that text such as `'=1` also survives writing and reading back.
bool needs_formula_guard(std::string_view text) {
    const std::size_t start = text.find_first_not_of("' ");
    return start != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(text[start]) != std::string_view::npos;
}

/// Trims white space, including the invisible spaces that come with text pasted from a web page.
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

/// Removes from an unquoted field the apostrophe that `csv_field` may have added.
std::string_view without_formula_guard(std::string_view field) {
    return field.starts_with('\'') && needs_formula_guard(field) ? field.substr(1) : field;
}

} // namespace

Field Field::fixed(double number, int decimals) {
    if (!std::isfinite(number)) {
        return {};
    }
    std::string formatted = fmt::format("{:.{}f}", number, decimals);
    if (formatted.starts_with('-') && formatted.find_first_not_of("-0.") == std::string::npos) {
        formatted.erase(0, 1);
    }
    return figure(std::move(formatted));
}

Field Field::percent(double share, int decimals) {
    return std::isfinite(share) ? figure(fixed(100 * share, decimals).text() + '%') : Field();
}

Field Field::figure(std::string formatted) {
    Field field(std::move(formatted));
    field.is_figure_ = true;
    return field;
}

bool Table::has_figures(std::size_t column) const {
    return std::ranges::any_of(rows, [&](const std::vector<Field>& row) {
        return column < row.size() && row[column].is_figure();
    });
}

std::string to_text(const Table& table) {
    return laid_out(table, OutputFormat::text);
}

std::string to_markdown(const Table& table) {
    return laid_out(table, OutputFormat::markdown);
}

std::string to_csv(const Table& table) {
    return laid_out(table, OutputFormat::csv);
}

std::string csv_field(std::string_view text) {
    std::string field = needs_formula_guard(text) ? "'" : "";
    // Some spreadsheets split at semicolons and tabs, which would start a new, unguarded cell.
    if (text.find_first_of(",;\"\t\r\n") == std::string_view::npos && trim(text) == text) {
        return field.append(text);
    }
    for (const char c : text) {
        field.append(c == '"' ? 2 : 1, c);
    }
    return '"' + field + '"';
}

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
