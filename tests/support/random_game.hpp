#pragma once

#include "lib/base/core/random.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena::test {

/// A game of random moves played to its end. Where the rules allow a swap, half the games have one.
Game random_game(const Rules& rules, Random& random);

/// A size with 1 to `longest_side` cells each way.
BoardSize random_size(int longest_side, Random& random);

} // namespace hexarena::test
