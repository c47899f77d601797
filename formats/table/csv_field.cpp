#include "formats/table/csv_field.hpp"

#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

/// Looks past apostrophes, so that text which merely looks guarded survives a round trip too.
bool needs_formula_guard(std::string_view text) {
    const std::size_t start = text.find_first_not_of("' ");
    return start != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(text[start]) != std::string_view::npos;
}

} // namespace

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

std::string_view without_formula_guard(std::string_view field) {
    return field.starts_with('\'') && needs_formula_guard(field) ? field.substr(1) : field;
}

} // namespace hexarena
