#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// The first player of the line-up is tested against the second, until a verdict, a dead end or
/// the cap.
///
/// Pairs count strictly in schedule order: taking them as they finish would favour whoever wins
/// quickly. A pair with an undecided or abandoned game is skipped, and games after the verdict do
/// not change it. No pair counts if a player is annulled.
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
    std::set<int> abandoned_; ///< As they were when those games were counted.
    SequentialTest test_;
};

/// The pairs that such a test is given, and those after its verdict, as `tested` fared in them.
std::vector<PlayedPair> sprt_pairs(const Ledger& ledger, PlayerId tested);

} // namespace hexarena
