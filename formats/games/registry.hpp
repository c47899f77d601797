#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/games/game_format.hpp"

// The one list of record formats, and the choice among them by content.

namespace hexarena {

/// How a page of `hex-rate report` begins. The games in it are copies for show, and it is passed
/// over.
inline constexpr std::string_view report_signature = "<!DOCTYPE html>\n<!-- Hexarena report -->\n";

/// Every format, in the order in which the help lists them.
std::span<const GameFormat* const> game_formats();

/// The format that a text most looks like, or null. Only peeks.
const GameFormat* recognise_format(TextStream& text);

/// Reads results without moves in whatever format has them. Returns false, having only peeked, for
/// any other text.
bool read_result_rows(TextStream& text, const ResultsOptions& options, const ResultSink& sink);

/// The formats whose games can be read, as in "SGF, HSGF, JSON lines".
std::string readable_formats();

struct ParsedGames {
    std::vector<GameRecord> games;       ///< The valid games of Hex, set-up positions included.
    std::vector<Diagnostic> diagnostics; ///< With an error for each game that was left out.
};

/// Reads and validates the games of a text in any format that has moves. `name` stands for the file
/// in diagnostics. A text without games gives an error among them; nothing is thrown.
ParsedGames parse_games(std::string_view text, const std::string& name = "<text>",
                        const ReadOptions& options = {});

} // namespace hexarena
