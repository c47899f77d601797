#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

namespace hexarena {

/// Writes an SVG picture as `write_output` does, or as PNG to a file whose name ends in `.png`,
/// through `rsvg-convert`. Throws `UsageError` for the extension of another kind of picture.
void write_picture(const std::filesystem::path& output, std::string_view svg, std::ostream& out);

} // namespace hexarena
