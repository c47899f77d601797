#pragma once

#include <iosfwd>

#include "formats/table/output_format.hpp"
#include "lib/source/source_options.hpp"

namespace hexarena {

/// Lists the groups of games that have the same moves, up to half a turn of the board, and returns
/// the exit status. Games without a move or a set-up are not compared.
int report_duplicates(SourceOptions options, OutputFormat format, std::ostream& out);

} // namespace hexarena
