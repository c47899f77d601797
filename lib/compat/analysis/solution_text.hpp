#pragma once

#include "lib/analysis/solution.hpp"
#include "lib/terminal/terminal.hpp"

namespace hexarena {

/// In colour if standard output is a terminal that wants it.
inline std::string solution_text(const Solution& solution) {
    return solution_text(solution, wants_colour(Stream::output));
}

} // namespace hexarena
