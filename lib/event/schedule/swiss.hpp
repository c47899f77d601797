#pragma once

#include <vector>

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {

/// The Swiss system. Each round pairs neighbours in the standings, and repeats a pairing only if
/// the round cannot be paired otherwise. With an odd number of players, the bye goes to a player
/// who has not had one, as low in the standings as possible.
///
/// Once a round is paired, its matches are never shortened. A round is dropped from the plan only
/// if no game of it or of a later round has been played, and either an earlier round has games to
/// play again or the round exceeds the number of rounds.
class Swiss final : public PairingSystem {
public:
    /// If `rounds` is 0, there are as many rounds as a knockout would need.
    Swiss(int games, int rounds) : games_(games), rounds_(rounds) {}

    Plan plan(const Ledger& ledger) override;
    bool waits_for_all_games() const override { return true; }

private:
    std::vector<Encounter> pair_round(const Ledger& ledger, int stage) const;
    bool keep_rounds(const Ledger& ledger, int rounds, Plan& plan) const;

    int games_;
    int rounds_;
};

} // namespace hexarena
