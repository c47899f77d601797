#pragma once

#include <cstdint>
#include <string>

#include "lib/draw/diagram.hpp"
#include "lib/search/move_values.hpp"

namespace hexarena {

/// A position and what the solver made of it.
struct Solution {
    Diagram diagram;
    Colour mover = Colour::black;
    bool has_all_moves = false; ///< Otherwise `values` holds at most one move, a winning one.
    MoveValues values;
    std::int64_t positions = 0;
    std::string limit; ///< `time` or `memory`, if that left something unknown.
};

/// Who wins, with one winning move if the mover does.
MoveValues solve_for_one_move(const Board& board, Colour mover, Budget& budget);

std::string solution_text(const Solution& solution, bool colour);
std::string solution_json(const Solution& solution);
std::string solution_svg(const Solution& solution);

} // namespace hexarena
