#pragma once

#include <optional>

#include "lib/source/source_options.hpp"

namespace hexarena {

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
