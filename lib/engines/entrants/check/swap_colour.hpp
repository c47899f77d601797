#pragma once

// The test of the colour that an agent plays for after a side swap.
//
// Games do not show this of an agent that reads the board from each request. If it keeps its old
// colour it takes the opponent's stones for its own, and plays where the opponent should: that
// blocks, and so wins against a random player. So the agent is shown the same endgames as Black, as
// White and after a swap, and its answers are compared.

#include <cstdint>
#include <map>
#include <vector>

#include "lib/engines/entrants/check/examinee.hpp"

namespace hexarena {

enum class ColourVerdict : std::uint8_t {
    new_colour,
    old_colour, ///< Chance gives this to fewer than one sound agent in 10,000.
    unclear,    ///< It answers alike as both colours, or at random.
    own_board,  ///< It did not follow the endgames, so its games show what it plays for.
};

/// Whether the engine is sent the whole board at each turn, and must change its colour at a swap.
bool is_shown_side_swap(const EngineSpec& spec);

/// Whether that is so, and the board has room for the endgames.
bool can_test_colour(const EngineSpec& spec, const Rules& rules);

/// Returns a verdict for each of `swappers`. It stops at the first `old_colour`. `longest_move` is
/// of the engine's games. No failure in an endgame counts as a fault, since no game leads there.
std::map<Swapper, ColourVerdict> test_colour(Examinee& examinee,
                                             const std::vector<Swapper>& swappers,
                                             Seconds longest_move, const CheckListener& listener);

} // namespace hexarena
