#include "formats/table/table_layout.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "formats/text/unicode.hpp"

namespace hexarena {
namespace {

std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += c;
    }
    return escaped;
}

} // namespace

TableLayout::TableLayout(const Table& sample, OutputFormat format) : format_(format) {
    const bool is_markdown = format == OutputFormat::markdown;
    const std::vector<Field> headings(sample.headings.begin(), sample.headings.end());
    std::vector<Field> rule;
    for (std::size_t index = 0; index < headings.size(); ++index) {
        Column& column = columns_.emplace_back();
        if (format == OutputFormat::csv) {
            continue;
        }
        column = {std::max(display_width(escaped(headings[index])), is_markdown ? 3 : 1),
                  sample.has_figures(index)};
        for (const std::vector<Field>& row : sample.rows) {
            if (index < row.size()) {
                column.width = std::max(column.width, display_width(escaped(row[index])));
            }
        }
        rule.push_back(Field::figure(std::string(column.width - 1, '-') +
                                     (column.is_to_the_right ? ':' : '-')));
    }
    if (!headings.empty()) {
        head_ = line(headings) + (is_markdown ? line(rule) : "");
    }
}

std::string TableLayout::line(std::span<const Field> row) const {
    const bool is_markdown = format_ == OutputFormat::markdown;
    const std::string_view separator = is_markdown                    ? " | "
                                       : format_ == OutputFormat::csv ? ","
                                                                      : "  ";
    std::string text = is_markdown ? "| " : "";
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const auto [width, is_to_the_right] = columns_[index];
        const std::string cell = index < row.size() ? escaped(row[index]) : "";
        const int padding = width == 0 ? 0 : std::max(width - display_width(cell), 0);
        text.append(index == 0 ? "" : separator)
            .append(is_to_the_right ? padding : 0, ' ')
            .append(cell)
            .append(is_to_the_right ? 0 : padding, ' ');
    }
    if (format_ == OutputFormat::text) {
        text.resize(text.find_last_not_of(' ') + 1);
    }
    text += is_markdown ? " |\n" : "\n";
    return text;
}

std::string TableLayout::foot(std::span<const std::string> notes) const {
    if (notes.empty() || format_ == OutputFormat::csv) {
        return "";
    }
    std::string text = columns_.empty() ? "" : "\n";
    for (const std::string& note : notes) {
        text.append(format_ == OutputFormat::markdown ? "- " : "").append(escaped(note)) += '\n';
    }
    return text;
}

std::string TableLayout::escaped(const Field& field) const {
    if (field.is_figure()) {
        return field.text();
    }
    return format_ == OutputFormat::csv        ? csv_field(field.text())
           : format_ == OutputFormat::markdown ? markdown_text(field.text())
                                               : printable(field.text());
}

} // namespace hexarena
