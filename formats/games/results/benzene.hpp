#pragma once

#include <string_view>

#include "formats/games/game_format.hpp"
#include "formats/games/result_row.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Whether a file that begins with `head` is the `results` file of benzene's tournament runner.
bool looks_like_benzene_results(std::string_view head);

/// Reads that file, which holds each engine's opinion of the result. A game on which they disagree,
/// or which ended in an error, is undecided and gets a warning. Games with the same opening are
/// marked as pairs, and dated by the latest `# Date:` comment.
void read_benzene_results(TextStream& text, const ResultSink& sink);

extern const GameFormat benzene_results_format;

} // namespace hexarena
