#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// Batch after batch of those opening pairs that most sharpen the ranking, until the target
/// precision or the budget is reached. Games of any earlier format count as evidence, and copies of
/// a game count once. Without a budget it also stops when its games tell next to nothing.
class AdaptivePairing final : public PairingSystem {
public:
    explicit AdaptivePairing(const FormatSettings& settings) : settings_(settings) {}

    Plan plan(const Ledger& ledger) override;

private:
    FormatSettings settings_;
    std::optional<double> precision_; ///< As of the last finished batch.
};

} // namespace hexarena
