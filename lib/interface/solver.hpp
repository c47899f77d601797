#pragma once

// Proving who wins a position: `HexSolver`, `Budget`, `solve_every_move`.

#include "lib/search/move_values.hpp"
#include "lib/search/solver.hpp"
