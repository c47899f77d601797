#pragma once

#include <optional>

#include "lib/source/source_options.hpp"
#include "lib/source/source_reader.hpp"

namespace hexarena {

/// What most commands want: reads the sources, and tells standard error the diagnostics and what
/// was left out. The command's exit status is then at least the summary's.
SourceSummary read_sources(const SourceOptions& options, const SourceReader::GameVisitor& visit);

/// Which position of which game a command is about.
struct PositionChoice {
    SourceOptions sources;
    std::optional<std::size_t> game; ///< Among the selected games, from 1. The first by default.
    std::optional<std::size_t> move; ///< After so many moves. The last by default.
};

struct ChosenGame {
    GameRecord record;
    std::size_t move_count = 0;
    int exit_status = 0; ///< 1 if the game has errors, despite which it can be shown.
};

/// Reads no further than needed, and prints only that game's findings. Invalid games are counted,
/// so that numbers agree with those in diagnostics. Throws `UsageError` for a number out of range,
/// and `Error` when there is no game to show.
ChosenGame choose_game(const PositionChoice& choice);

} // namespace hexarena
