#pragma once

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {

/// A gauntlet: each of the first `challengers` players of the line-up plays `games` games against
/// each remaining player.
class Gauntlet final : public PairingSystem {
public:
    Gauntlet(int games, int challengers) : games_(games), challengers_(challengers) {}

    Plan plan(const Ledger& ledger) override;
    bool waits_for_all_games() const override { return true; }

private:
    int games_;
    int challengers_;
};

} // namespace hexarena
