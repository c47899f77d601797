#pragma once

// The syntax of lines of numbers, as scripts and spreadsheets write them. numbered_cells.hpp has
// their meaning as moves.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lib/base/messages/findings.hpp"

namespace hexarena {

struct NumberWord {
    Token token;
    std::optional<double> value;
    int field = 0;      ///< Words that only blanks separate share a field, as do those of a list.
    int separators = 0; ///< The commas, semicolons or tabs since the word before it.

    bool is_cell() const;

    /// Whether it could be a winner, the value of a position or the content of a cell.
    bool may_be_label() const { return value && *value >= -1 && *value <= 2; }
};

/// One line. In a row of a table, such as `7,"2 5 11",ada`, only the field that is a list counts.
struct NumberRow {
    std::vector<NumberWord> words;
    std::optional<Token> unused; ///< The first word beside that field.
    bool is_whole = true;        ///< It has at most one list in brackets, and all of that.
    bool was_padded = false;     ///< It ended in several -1s, which are left out.

    std::ptrdiff_t numbers() const;

    /// Whether it is mostly numbers, and so no heading or note.
    bool is_data() const;
};

/// Leaves out a label that ends in a colon, and a comment after `#`.
NumberRow split_number_row(std::string_view line);

/// What the first lines of a text hold, if they are mostly numbers.
enum class NumberRows : std::uint8_t {
    none,
    moves,
    positions, ///< The content of each cell, such as -1, 0 or 1.
};

NumberRows classify_number_rows(std::span<const std::string_view> lines);

/// The lines of the start of a text, whatever their line breaks.
std::vector<std::string_view> lines_of_sample(std::string_view sample);

} // namespace hexarena
