#pragma once

#include <iosfwd>
#include <string>

#include "formats/table/output_format.hpp"
#include "formats/table/table.hpp"

namespace hexarena {

/// Aligned columns for a terminal, wide characters included, and then the notes.
std::string to_text(const Table& table);

/// A GitHub-flavoured table in which no text is markup, and then the notes.
std::string to_markdown(const Table& table);

/// Headings and rows, in which no text is a formula. The notes are left out.
std::string to_csv(const Table& table);

/// Writes the table to `results` in any format but JSON, whose shape is each command's own. CSV
/// has no place for the notes, so there they go to `remarks`.
void write_table(const Table& table, OutputFormat format, std::ostream& results,
                 std::ostream& remarks);

} // namespace hexarena
