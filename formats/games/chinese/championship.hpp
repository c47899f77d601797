#pragma once

#include "formats/games/game_format.hpp"

namespace hexarena {

/// The records of the Chinese computer games championship, which can only be read:
/// `{[HEX][ada R][bo B][RESULT][2024.05.04 09:30 PLACE][EVENT];R(D,5)MARK[1];B(F,8)}`.
/// They are on 11x11 without swap, and their rows count from the bottom.
extern const GameFormat chinese_championship_format;

} // namespace hexarena
