#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// Each round pairs neighbours in the standings, with no repeat as long as any pairing of that
/// round avoids one. An odd player out, as low as possible and without one so far, gets a bye.
///
/// A round that is paired is never shortened. Pairings stand, unless no game of their round or of a
/// later one has been played and either an earlier round is open again or the round is one too
/// many: then they are dropped, by leaving them out of the plan.
class Swiss final : public PairingSystem {
public:
    /// With 0 `rounds`, as many as halving the field down to one player takes.
    Swiss(int games, int rounds) : games_(games), rounds_(rounds) {}

    Plan plan(const Ledger& ledger) override;

private:
    std::vector<Encounter> pair_round(const Ledger& ledger, int stage) const;
    bool keep_rounds(const Ledger& ledger, int rounds, Plan& plan) const;

    int games_;
    int rounds_;
};

} // namespace hexarena
