#pragma once

#include <optional>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {

/// Schedules batches of the opening pairs that improve the ranking most, until the target precision
/// or the budget of games is reached. Games played under an earlier format are used too, and copies
/// of a game count once. Without a budget, it also stops when nearly all new games are copies or
/// undecided.
class AdaptivePairing final : public PairingSystem {
public:
    explicit AdaptivePairing(const FormatSettings& settings) : settings_(settings) {}

    Plan plan(const Ledger& ledger) override;
    bool waits_for_all_games() const override { return true; }

private:
    FormatSettings settings_;
    std::optional<double> precision_; ///< The precision after the last finished batch.
};

} // namespace hexarena
