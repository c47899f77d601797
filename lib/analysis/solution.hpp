#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "lib/game/draw/diagram.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {

/// A position and the solver's result for it.
struct Solution {
    Diagram diagram;
    Colour mover = Colour::black;
    bool has_all_moves = false; ///< Otherwise `values` holds at most one move, a winning one.
    MoveValues values;
    std::int64_t positions = 0;
    std::string limit; ///< `time` or `memory`, if that left something unknown.
};

/// Throws `Error` for a variant that the solver cannot judge.
void require_ordinary_goal(const Variant& variant);

/// Solves the position that `solution` describes within `budget`, and sets its `values`,
/// `positions` and `limit`. With `has_all_moves`, `on_moves_left` is told how many moves remain.
/// Unless a limit is reached, the solution is the same for any number of `threads`.
void fill_solution(Solution& solution, Budget& budget,
                   const std::function<void(int)>& on_moves_left, int threads);

// What `hex-analyze solve` prints. With `colour`, the text holds terminal control sequences.
std::string solution_text(const Solution& solution, bool colour);
std::string solution_json(const Solution& solution);
nlohmann::ordered_json solution_object(const Solution& solution); ///< The same, as a value.
std::string solution_svg(const Solution& solution);

} // namespace hexarena
