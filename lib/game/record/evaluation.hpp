#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/rules/move.hpp"

namespace hexarena {

/// What a player thought of the move that it made.
struct Evaluation {
    /// Main lines are cut to this many moves.
    static constexpr std::size_t longest_line = 20;

    float win_rate = 0.5;    ///< The mover's chance, from 0 to 1.
    std::int64_t visits = 0; ///< The size of its search, or 0 if that is unknown.
    std::vector<Move> line;  ///< The play that it expected, from its own move on. May be empty.

    bool operator==(const Evaluation&) const = default;
};

/// One entry for each move of a game, or none at all if the game was played without evaluations.
using Evaluations = std::vector<std::optional<Evaluation>>;

/// The win rate, the visits and the line, as in `0.53 4000 c3 d4`; or `-` for no evaluation.
std::string evaluation_text(const std::optional<Evaluation>& evaluation);

/// The inverse of `evaluation_text`. Any other text is no evaluation.
std::optional<Evaluation> parse_evaluation(std::string_view text);

/// The texts of a game's evaluations with commas between them, and the inverse.
std::string evaluations_text(const Evaluations& evaluations);
Evaluations parse_evaluations(std::string_view text);

} // namespace hexarena
