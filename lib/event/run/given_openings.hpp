#pragma once

#include <cstdint>

#include "lib/event/config/opening_book.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

/// Reads the source or the list that a tournament names, if any. Throws `UsageError` if an opening
/// cannot be played under the rules, or there is none.
OpeningBook load_openings(const OpeningsConfig& config, const Rules& rules, std::uint64_t seed);

} // namespace hexarena
