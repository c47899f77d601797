#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// Each round pairs neighbours in the standings, with no repeat as long as any pairing of that
/// round avoids one. An odd player out, as low as possible and without one so far, gets a bye.
class Swiss final : public PairingSystem {
public:
    /// With 0 `rounds`, as many as halving the field down to one player takes.
    Swiss(int games, int rounds) : games_(games), rounds_(rounds) {}

    Plan plan(const Ledger& ledger) override;

private:
    std::vector<Encounter> pair_round(const Ledger& ledger, int stage) const;

    int games_;
    int rounds_;
};

} // namespace hexarena
