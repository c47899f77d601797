#pragma once

#include <concepts>
#include <string>
#include <utility>
#include <vector>

namespace hexarena {

/// What `--format` chooses between. Only results that are tables have the last two.
enum class OutputFormat { text, json, csv, markdown };

/// One cell of a table: either text, which may be a user's and is escaped by every writer, or a
/// figure of our own making, which is aligned right and which spreadsheets may read as a number.
class Field {
public:
    Field() = default;
    Field(std::string text) : text_(std::move(text)) {}
    Field(const char* text) : text_(text) {}
    Field(std::integral auto count) : text_(std::to_string(count)), is_figure_(true) {}

    /// A number with so many decimals, never `-0`. Empty if it is not finite.
    static Field fixed(double number, int decimals);

    /// A share from 0 to 1 as `62.5%`. Empty if it is not finite.
    static Field percent(double share, int decimals = 1);

    /// A figure that is already spelt, such as `>312`. Never pass a user's text.
    static Field figure(std::string spelt);

    const std::string& text() const { return text_; }
    bool is_figure() const { return is_figure_; }

private:
    std::string text_;
    bool is_figure_ = false;
};

/// A result for people and spreadsheets. A row shorter than the headings ends in empty cells.
struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<Field>> rows;
    std::vector<std::string> notes; ///< Sentences that go below it.

    /// Whether a column holds a figure, and so is aligned right.
    bool has_figures(std::size_t column) const;
};

} // namespace hexarena
