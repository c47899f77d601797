#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "formats/games/target.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_options.hpp"
#include "formats/table/table.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/game/draw/svg_board.hpp"
#include "lib/game/record/edits.hpp"

// The subcommands of hex-record, each in the file of its name. Each writes its result to `out`,
// unless its options name a file, and returns the exit status: 1 if the input has errors. Each
// throws `UsageError` for options that cannot apply.

namespace hexarena {

/// `hex-record validate`: replays every record. As text, the findings go to standard error and a
/// summary to `out`. As JSON, both go to `out`, and every finding is listed.
int validate_sources(SourceOptions options, OutputFormat format, std::ostream& out);

struct ConvertOptions {
    SourceOptions sources;
    Target target;
    OutputFile output;
    bool split = false;            ///< `output` is a folder, with one file for each game.
    std::vector<RecordEdit> edits; ///< Applied to every game, after the selection.
};

/// `hex-record convert`: writes the selected games in order. Findings, and a warning about what the
/// target format cannot hold, go to standard error.
int convert_sources(ConvertOptions options, std::ostream& out);

struct ShowOptions {
    PositionChoice choice;
    OutputFormat format = OutputFormat::text;
    bool step = false; ///< Go through the game from the keyboard.
};

/// `hex-record show`: prints a position, or steps through a game.
int show_game(const ShowOptions& options, std::ostream& out);

/// What `show` prints: the players, the board after `move_count` moves, the last move and, at the
/// end of the game, the result.
std::string position_text(const GameRecord& record, std::size_t move_count, bool colour);

struct RenderOptions {
    /// Without sources, the empty board of the selection's size.
    PositionChoice choice;
    SvgStyle style;
    OutputFile output;
    /// Makes it a figure of the moves from this one, counted from 1, up to `choice.move`.
    std::optional<std::size_t> first_move;
    bool shows_markup = true; ///< Draws the labels and marks of SGF.
};

/// `hex-record render`: writes a position as SVG, or as PNG to a file that is named so.
int render_game(const RenderOptions& options, std::ostream& out);

/// `hex-record duplicates`: lists the groups of games that have the same moves. See
/// `DuplicateFinder`.
int report_duplicates(SourceOptions options, OutputFormat format, std::ostream& out);

} // namespace hexarena
