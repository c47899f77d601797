#pragma once

#include <string>

#include "formats/table/table.hpp"

namespace hexarena {

/// Aligned columns for a terminal, wide characters included, and then the notes.
std::string to_text(const Table& table);

/// A GitHub-flavoured table in which no text is markup, and then the notes.
std::string to_markdown(const Table& table);

/// Headings and rows, in which no text is a formula. The notes are left out.
std::string to_csv(const Table& table);

} // namespace hexarena
