#pragma once

#include <string>
#include <vector>

#include "formats/table/table.hpp"
#include "lib/analysis/losses/mistakes.hpp"

namespace hexarena {

/// All that `hex-analyze losses` has found.
struct LossesFindings {
    std::string player;
    std::vector<OwnGame> games;
    std::vector<GameMistakes> mistakes; ///< For each game.
    double effort = 0;                  ///< Millions of solver steps for each position.
    std::vector<std::string> notes;     ///< On the games that were left out.
};

/// As CSV it writes only the scores of the groups.
void write_losses(const LossesFindings& findings, OutputFormat format);

} // namespace hexarena
