#pragma once

// The sources of games that a command line names: their options, and reading them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/source_options.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/game/record/markup.hpp"
#include "tools/common/command.hpp"

namespace hexarena {

/// Reads the sources, and prints the diagnostics and what was left out on standard error. The
/// command's exit status should be at least that of the returned summary.
SourceSummary read_sources(const SourceOptions& options, const SourceReader::GameVisitor& visit);

/// Which position of which game a command is about.
struct PositionChoice {
    SourceOptions sources;
    std::optional<std::size_t> game; ///< Its number among the selected games, from 1; by default 1.
    std::optional<std::size_t> move; ///< The number of moves played; by default all.
};

struct ChosenGame {
    GameRecord record;
    std::size_t move_count = 0;
    int exit_status = 0;     ///< 1 if the game has errors but can still be shown.
    std::string annotations; ///< The `annotated_sgf` of a valid game.
    GamePlace place;
};

/// Returns the chosen game, reading no further than needed and printing only that game's findings.
/// Invalid games are counted, so that numbers agree with those in diagnostics. Throws `UsageError`
/// for a number out of range, and `Error` if there is no game to show.
/// Unless `markup` is null, a second replay fills it with the labels and marks of the position.
ChosenGame choose_game(const PositionChoice& choice, std::vector<Markup>* markup = nullptr);

/// Reads the value of `--board`. Throws `UsageError`.
BoardSize parse_board_option(const std::string& text);

/// Adds what every command that takes sources has: SOURCE..., the selection, aliases, and how to
/// read and report. `options` must outlive the parsing.
void add_source_options(ToolCommand& command, SourceOptions& options);

/// Adds `--set`. `edit` must outlive the parsing.
void add_edit_option(ToolCommand& command, RecordEdit& edit);

/// Adds the source options, `--game` and `--move`. `choice` must outlive the parsing.
void add_position_options(ToolCommand& command, PositionChoice& choice);

} // namespace hexarena
