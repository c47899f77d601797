#pragma once

// The rules of Hex and its variants: `Cell`, `Move`, `Seat`, `Colour`, `Rules`, `Board`, `Game`.

#include "lib/base/core/error.hpp"
#include "lib/game/rules/game.hpp"
