#pragma once

#include "lib/status/status.hpp"

namespace hexarena {

/// Sentences on what the tournament has decided, and on what weakens it.
std::vector<std::string> conclusions(const TournamentStatus& status);

/// As in "LLR 1.52 (-2.94, 2.94) after 120 pairs".
std::string describe_progress(const SprtState& state, const SprtSettings& settings);

/// What to do about repeated games.
inline constexpr std::string_view repeat_advice =
    "Copies of a game are one piece of evidence: put {seed} in the engines' commands, or use more "
    "openings.";

} // namespace hexarena
