#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hexarena {

/// The choices of `--format`. Only tables can be written as `csv` and `markdown`.
enum class OutputFormat { text, json, csv, markdown };

/// One cell of a table. It holds either text, which may come from a user and is escaped by every
/// writer, or a number that we formatted, which is aligned right and is not escaped.
class Field {
public:
    Field() = default;
    Field(std::string text) : text_(std::move(text)) {}
    Field(const char* text) : text_(text) {}
    Field(std::integral auto count) : text_(std::to_string(count)), is_figure_(true) {}

    /// A number with `decimals` places, never `-0`. Empty if it is not finite.
    static Field fixed(double number, int decimals);

    /// A share from 0 to 1 as `62.5%`. Empty if it is not finite.
    static Field percent(double share, int decimals = 1);

    /// A number that is already formatted, such as `>312`. Never pass a user's text.
    static Field figure(std::string formatted);

    const std::string& text() const { return text_; }
    bool is_figure() const { return is_figure_; }

private:
    std::string text_;
    bool is_figure_ = false;
};

/// A table to be written as text, Markdown or CSV. A row shorter than the headings ends in empty
/// cells.
struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<Field>> rows;
    std::vector<std::string> notes; ///< Sentences that are printed below the table.

    /// Whether a column holds a number, and so is aligned right.
    bool has_figures(std::size_t column) const;
};

/// The table in aligned columns for a terminal, allowing for wide characters, and then its notes.
std::string to_text(const Table& table);

/// The table in GitHub-flavoured Markdown, with markup in its text escaped, and then its notes.
std::string to_markdown(const Table& table);

/// The headings and rows as CSV, with text guarded against running as a formula. Omits the notes.
std::string to_csv(const Table& table);

/// Formats text as one field of a CSV file. It is quoted where needed, and gets a leading
/// apostrophe where a spreadsheet would otherwise run it as a formula.
std::string csv_field(std::string_view text);

/// Splits one row of a CSV file into `fields`, which are unquoted, trimmed, and stripped of the
/// apostrophe that `csv_field` adds. Returns false if a quote is still open, as when a field has a
/// line break.
bool split_csv_row(std::string_view row, char separator, std::vector<std::string>& fields);

} // namespace hexarena
