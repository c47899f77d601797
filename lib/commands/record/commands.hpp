#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "formats/games/target.hpp"
#include "formats/table/table.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/draw/svg_style.hpp"
#include "lib/source/source_options.hpp"

// The subcommands of hex-record, each in the file of its name.

namespace hexarena {

/// Replays every record and returns the exit status. As text, the findings go to standard error
/// and a summary to `out`; as JSON, both go to `out`, and no finding is folded.
int validate_sources(SourceOptions options, OutputFormat format, std::ostream& out);

struct ConvertOptions {
    SourceOptions sources;
    Target target;
    std::filesystem::path output; ///< Empty for standard output.
    bool split = false;           ///< `output` is a folder, which gets a file a game.
};

/// Writes the selected games in order, and returns the exit status. Findings, and what the target
/// does not hold, go to standard error.
int convert_sources(ConvertOptions options, std::ostream& out);

struct ShowOptions {
    PositionChoice choice;
    OutputFormat format = OutputFormat::text;
    bool step = false; ///< Go through the game from the keyboard.
};

/// Prints a position and returns the exit status.
int show_game(const ShowOptions& options, std::ostream& out);

/// The players, the board after `move_count` moves, the last move and, at the end, the result.
std::string position_text(const GameRecord& record, std::size_t move_count, bool colour);

struct RenderOptions {
    /// Without sources, the empty board of the selection's size.
    PositionChoice choice;
    SvgStyle style;
    std::filesystem::path output; ///< Empty for standard output.
};

/// Writes a position as SVG and returns the exit status.
int render_game(const RenderOptions& options, std::ostream& out);

/// Lists the groups of games that have the same moves, up to half a turn of the board, and returns
/// the exit status. Games without a move or a set-up are not compared.
int report_duplicates(SourceOptions options, OutputFormat format, std::ostream& out);

} // namespace hexarena
