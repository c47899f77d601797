#pragma once

// The rules of Hex and its variants: `Cell`, `Move`, `Seat`, `Colour`, `Rules`, `Board`, `Game`.

#include "lib/core/error.hpp"
#include "lib/hex/game.hpp"
