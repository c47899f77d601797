#pragma once

// Proving who wins a position: `HexSolver`, `Budget`, `solve_every_move`.

#include "lib/search/solver.hpp"
