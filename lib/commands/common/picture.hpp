#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include "formats/source/overwrite_checks.hpp"

namespace hexarena {

/// Call it before the work. Throws `UsageError` for the extension of a kind of picture that cannot
/// be written, and as `OutputFile::require_replaceable` does.
void require_place_for_picture(const OutputFile& output, const std::vector<std::string>& sources);

/// Writes an SVG picture as `write_output` does, or as PNG to a file whose name ends in `.png`,
/// through `rsvg-convert`.
void write_picture(const OutputFile& output, std::string_view svg, std::ostream& out);

} // namespace hexarena
