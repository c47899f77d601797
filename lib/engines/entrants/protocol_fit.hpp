#pragma once

// What a tournament does about protocols that cannot take all its rules: it arranges what is fair
// to both players of a pairing, or refuses before the first game.

#include <optional>
#include <string>
#include <vector>

#include "lib/event/config/opening_book.hpp"

namespace hexarena {

/// Why an engine cannot take part, and the setting that would let it.
struct Obstacle {
    std::string cause; ///< Follows the engine's name.
    std::string mend;
};

std::optional<Obstacle> find_obstacle(const EngineSpec& spec, const Rules& rules);

/// The opening that two engines play where `planned` is due. It does not depend on their seats.
std::vector<Move> arranged_opening(std::vector<Move> planned, const EngineSpec& one,
                                   const EngineSpec& another);

/// Returns a sentence on each arrangement and on each disadvantage that a protocol causes. Throws
/// `UsageError` for an obstacle, and for given openings that no pairing could play. In a marking,
/// an obstacle that only a few students meet becomes their `failure` instead.
std::vector<std::string> fit_protocols(TournamentConfig& config, const OpeningBook& openings);

/// If the first player's protocol cannot play given openings without the swap, leaves the opening
/// to that protocol's own rules.
void yield_to_protocol(TournamentConfig& config);

} // namespace hexarena
