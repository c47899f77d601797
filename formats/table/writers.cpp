#include "formats/table/writers.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/table/csv.hpp"
#include "formats/text/unicode.hpp"

namespace hexarena {
namespace {

using Line = std::vector<std::string>;
using Escape = std::string (*)(std::string_view);

/// The headings and then the rows, all of one length.
std::vector<Line> escaped_lines(const Table& table, Escape escape) {
    std::vector<Line> lines(1);
    for (const std::string& heading : table.headings) {
        lines.back().push_back(escape(heading));
    }
    for (const std::vector<Field>& row : table.rows) {
        Line& line = lines.emplace_back();
        for (const Field& field : row) {
            line.push_back(field.is_figure() ? field.text() : escape(field.text()));
        }
        line.resize(table.headings.size());
    }
    return lines;
}

void align_columns(std::vector<Line>& lines, const Table& table, int least_width) {
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        int width = least_width;
        for (const Line& line : lines) {
            width = std::max(width, display_width(line[column]));
        }
        const bool to_the_right = table.has_figures(column);
        for (Line& line : lines) {
            std::string& cell = line[column];
            cell.insert(to_the_right ? 0 : cell.size(), width - display_width(cell), ' ');
        }
    }
}

std::string joined(const Line& line, std::string_view separator) {
    return fmt::to_string(fmt::join(line, separator));
}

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

Line markdown_rule(const Line& headings, const Table& table) {
    Line rule;
    for (const std::string& heading : headings) {
        const char end = table.has_figures(rule.size()) ? ':' : '-';
        rule.push_back(std::string(display_width(heading) - 1, '-') + end);
    }
    return rule;
}

std::string note_lines(const Table& table, std::string_view bullet, Escape escape) {
    std::string text;
    for (const std::string& note : table.notes) {
        text.append(bullet).append(escape(note)) += '\n';
    }
    return text;
}

} // namespace

std::string to_text(const Table& table) {
    if (table.headings.empty()) {
        return note_lines(table, "", printable);
    }
    std::vector<Line> lines = escaped_lines(table, printable);
    align_columns(lines, table, 0);
    std::string text;
    for (const Line& line : lines) {
        const std::string padded = joined(line, "  ");
        text.append(padded, 0, padded.find_last_not_of(' ') + 1) += '\n';
    }
    return table.notes.empty() ? text : text + '\n' + note_lines(table, "", printable);
}

std::string to_markdown(const Table& table) {
    if (table.headings.empty()) {
        return note_lines(table, "- ", markdown_text);
    }
    std::vector<Line> lines = escaped_lines(table, markdown_text);
    align_columns(lines, table, 3);
    lines.insert(lines.begin() + 1, markdown_rule(lines.front(), table));
    std::string text;
    for (const Line& line : lines) {
        text += "| " + joined(line, " | ") + " |\n";
    }
    return table.notes.empty() ? text : text + '\n' + note_lines(table, "- ", markdown_text);
}

std::string to_csv(const Table& table) {
    std::string text;
    for (const Line& line : escaped_lines(table, csv_field)) {
        text += joined(line, ",") + '\n';
    }
    return text;
}

} // namespace hexarena
