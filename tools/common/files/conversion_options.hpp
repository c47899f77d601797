#pragma once

#include "formats/source/conversion.hpp"
#include "tools/common/command.hpp"

namespace hexarena {

/// Adds the options of `hex-record convert`, which are also the keywords of Python's `write`.
/// `options` must outlive the parsing.
void add_conversion_options(ToolCommand& command, Conversion& options);

} // namespace hexarena
