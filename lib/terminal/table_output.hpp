#pragma once

#include <iosfwd>

#include "formats/table/table.hpp"

namespace hexarena {

/// Writes the table to `results` in any format but JSON, whose shape is each command's own. CSV
/// has no place for the notes, so there they go to `remarks`.
void write_table(const Table& table, OutputFormat format, std::ostream& results,
                 std::ostream& remarks);

} // namespace hexarena
