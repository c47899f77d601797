#pragma once

#include <string_view>

#include "formats/games/result_row.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// Whether a file that begins with `head` is PGN.
bool looks_like_pgn(std::string_view head);

/// Reads the tags White (the first seat), Black, Result, Event, Date and Pair, and passes over the
/// moves but for the result that closes them.
void read_pgn_results(TextStream& text, const ResultSink& sink);

} // namespace hexarena
