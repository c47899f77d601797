#pragma once

#include "lib/search/expander.hpp"

namespace hexarena {

template <typename Set>
using Appraisal = ResistanceHeuristic<Set>;

} // namespace hexarena
