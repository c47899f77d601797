#pragma once

#include <set>
#include <vector>

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"
#include "lib/ratings/stats/sprt.hpp"

namespace hexarena {

/// Tests the first player of the line-up against the second with an SPRT. The match ends at a
/// verdict, after `cap` games, or when further games can give no information.
///
/// Pairs count strictly in schedule order, because counting them as they finish would favour a
/// player who wins quickly. A pair with an undecided or abandoned game is skipped, and games after
/// the verdict do not change it. No pair counts if a player is annulled.
class SprtPairing final : public PairingSystem {
public:
    SprtPairing(const SprtSettings& settings, int cap)
        : settings_(settings), cap_(cap), test_(settings) {}

    Plan plan(const Ledger& ledger) override;

private:
    void count_new_pairs(const Match& match, PlayerId tested);

    SprtSettings settings_;
    int cap_;
    int games_counted_ = 0;
    /// The games that were abandoned when `games_counted_` was last updated.
    std::set<int> abandoned_;
    SequentialTest test_;
};

/// Returns the pairs of a match in schedule order, from the side of `tested`, up to the first pair
/// that is still waiting for a game.
std::vector<PlayedPair> complete_pairs(const Match& match, PlayerId tested);

/// The same for the match of an SPRT tournament. Pairs after the verdict are included.
std::vector<PlayedPair> sprt_pairs(const Ledger& ledger, PlayerId tested);

} // namespace hexarena
