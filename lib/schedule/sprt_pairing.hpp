#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// The first player of the line-up is tested against the second, until a verdict or the cap.
///
/// Pairs count strictly in schedule order: taking them as they finish would favour whoever wins
/// quickly. A pair with an undecided game is skipped, and games after the verdict do not change it.
class SprtPairing final : public PairingSystem {
public:
    SprtPairing(const SprtSettings& settings, int cap) : settings_(settings), cap_(cap) {}

    Plan plan(const Ledger& ledger) override;

private:
    void count_new_pairs(const Match& match, PlayerId tested);

    SprtSettings settings_;
    int cap_;
    int games_counted_ = 0;
    SprtState state_;
};

} // namespace hexarena
