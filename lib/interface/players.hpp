#pragma once

// Players within the program, and refereeing them: `Player`, `TimeControl`, `GameTerms`,
// `referee_game`, `play_match`.

#include "lib/game/play/match.hpp"
