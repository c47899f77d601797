#pragma once

// The sources of games that a command line names: their options, and reading them.

#include <optional>
#include <vector>

#include "formats/source/source_options.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/game/record/markup.hpp"

namespace CLI {
class App;
}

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
    int exit_status = 0; ///< 1 if the game has errors but can still be shown.
};

/// Returns the chosen game, reading no further than needed and printing only that game's findings.
/// Invalid games are counted, so that numbers agree with those in diagnostics. Throws `UsageError`
/// for a number out of range, and `Error` if there is no game to show.
ChosenGame choose_game(const PositionChoice& choice);

/// The same, and fills `markup` with the labels and marks of the chosen position.
ChosenGame choose_game(const PositionChoice& choice, std::vector<Markup>& markup);

/// Adds what every command that takes sources has: SOURCE..., the selection, aliases, and how to
/// read and report. `options` must outlive the parsing.
void add_source_options(CLI::App& command, SourceOptions& options);

/// Adds the source options, `--game` and `--move`. `choice` must outlive the parsing.
void add_position_options(CLI::App& command, PositionChoice& choice);

} // namespace hexarena
