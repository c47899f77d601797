#pragma once

#include <iosfwd>

#include "formats/table/output_format.hpp"
#include "lib/source/source_options.hpp"

namespace hexarena {

/// Replays every record and returns the exit status. As text, the findings go to standard error
/// and a summary to `out`; as JSON, both go to `out`, and no finding is folded.
int validate_sources(SourceOptions options, OutputFormat format, std::ostream& out);

} // namespace hexarena
