#pragma once

#include <string>
#include <vector>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// The lines that follow an SPRT's verdict, so that the whole can stand in a commit message: the
/// lead, the faults, the repeats, the conditions and the two engines.
std::vector<std::string> sprt_particulars(const TournamentStatus& status);

} // namespace hexarena
