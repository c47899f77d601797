#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/table/table.hpp"

namespace hexarena {

/// The columns of a table as text, Markdown or CSV. It lets a table that is too long to hold be
/// written row by row.
class TableLayout {
public:
    /// Takes the headings from `sample`, and makes room for its rows. A wider cell in another row
    /// is written whole, and pushes the rest of its line to the right.
    TableLayout(const Table& sample, OutputFormat format);

    /// The lines above the first row.
    const std::string& head() const { return head_; }

    std::string line(std::span<const Field> row) const;

    /// The notes, after an empty line if there are columns. CSV has no place for them.
    std::string foot(std::span<const std::string> notes) const;

private:
    struct Column {
        int width = 0;
        bool is_to_the_right = false;
    };

    std::string escaped(const Field& field) const;

    OutputFormat format_;
    std::vector<Column> columns_;
    std::string head_;
};

} // namespace hexarena
