#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// The closing sentences of a status: the champion or the SPRT's verdict, the precision reached,
/// and warnings about repeated games and void attempts.
std::vector<std::string> conclusions(const TournamentStatus& status);

/// Describes an SPRT's state, as in "LLR 1.52 (-2.94, 2.94) after 120 pairs".
std::string describe_progress(const SprtState& state, const SprtSettings& settings);

/// Describes the lead in some pairs, as in "+12.3 ± 8.1 Elo (95%)".
std::string describe_lead(const PairCounts& pairs);

/// What to do about repeated games.
inline constexpr std::string_view repeat_advice =
    "Copies of a game are one piece of evidence: put {seed} in the engines' commands, or use more "
    "openings.";

} // namespace hexarena
