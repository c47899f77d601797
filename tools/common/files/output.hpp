#pragma once

// Where a command's result goes: text or a picture.

#include <string>
#include <string_view>
#include <vector>

#include "formats/source/overwrite_checks.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {

/// Writes to standard output. It can serve as a `ByteSink`.
void print_bytes(std::string_view bytes);

/// Writes the file atomically, or writes to standard output if `output` is empty or `-`.
void write_output(const OutputFile& output, std::string_view bytes);

/// Call it before the work. Throws `UsageError` for the extension of a kind of picture that cannot
/// be written, and as `OutputFile::require_replaceable` does.
void require_place_for_picture(const OutputFile& output, const std::vector<std::string>& sources);

/// Writes an SVG picture as `write_output` does, or as PNG to a file whose name ends in `.png`,
/// through `rsvg-convert`.
void write_picture(const OutputFile& output, std::string_view svg);

} // namespace hexarena
