#pragma once

#include "formats/table/table.hpp"
#include "lib/status/status.hpp"

namespace hexarena {

/// With the tie-breaks that the format uses.
Table standings_table(const TournamentStatus& status);
Table crosstable(const TournamentStatus& status);
/// Each engine's faults, use of time and swap rate.
Table conduct_table(const TournamentStatus& status);
/// Each engine's faults, time losses and forfeits; or one sentence, if there are none.
Table faults_table(const TournamentStatus& status);
Table hosts_table(const TournamentStatus& status);

/// Sentences on what the tournament has decided, and on what weakens it.
std::vector<std::string> conclusions(const TournamentStatus& status);

/// As in "LLR 1.52 (-2.94, 2.94) after 120 pairs".
std::string describe_progress(const SprtState& state, const SprtSettings& settings);

/// What to do about repeated games.
inline constexpr std::string_view repeat_advice =
    "Copies of a game are one piece of evidence: put {seed} in the engines' commands, or use more "
    "openings.";

} // namespace hexarena
