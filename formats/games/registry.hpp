#pragma once

// The one list of record formats, and the choice among them by content.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/games/game_format.hpp"
#include "formats/games/parsed_game.hpp"

namespace hexarena {

/// The first bytes of a page written by `hex-rate report`. Such a page is never read as a source,
/// because its games are only copies for display.
inline constexpr std::string_view report_signature = "<!DOCTYPE html>\n<!-- Hexarena report -->\n";

/// Each is defined beside its reader or its writer.
extern const GameFormat sgf_format, hsgf_format, jsonl_format, move_list_format, hexworld_format,
    trmph_format, csv_format, benzene_results_format, pgn_format, playhex_format,
    chinese_championship_format, numbered_list_format, course_log_format, abstract_play_format;

extern const GameFormat json_results_format, twogtp_format;

/// Every format. The writable ones are in the order of `RecordFormat`.
std::span<const GameFormat* const> game_formats();

/// The format that a text most resembles, or null. Consumes nothing of the text.
const GameFormat* recognise_format(TextStream& text, CellNotation cells = CellNotation::names);

/// Whether that format is one of games with their moves.
bool holds_games(TextStream& text);

/// Reads results without moves in whatever format has them. Returns false, and consumes nothing,
/// for any other text.
bool read_result_rows(TextStream& text, const ResultsOptions& options, const ResultSink& sink);

/// The formats whose games can be read, as in "SGF, HSGF, JSON lines".
std::string readable_formats();

struct ParsedGames {
    std::vector<GameRecord> games;       ///< The valid games of Hex, set-up positions included.
    std::vector<Diagnostic> diagnostics; ///< Includes an error for each game that was left out.
};

/// Reads and validates the games of a text in any format that has moves. `name` stands for the file
/// in diagnostics. A text without games gives an error among them; nothing is thrown.
ParsedGames parse_games(std::string_view text, const std::string& name = "<text>",
                        const ReadOptions& options = {});

// A file has one format, and its reader passes over the text between games. A game of another
// format must not vanish there.

/// The offset of the first line of `text` that looks like a game in any format, or `npos`.
std::size_t find_stray_game(std::string_view text);

/// Warns of each such line in `text`, which begins at `start` and need not be UTF-8.
void report_stray_games(std::string_view text, TextPosition start, const ReadOptions& options);

} // namespace hexarena
