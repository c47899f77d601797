#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// Single elimination, seeded in the order of the line-up, with byes for the best seeds. A match
/// is decided in playing order, as soon as it cannot be turned; a tied one goes on by pairs of
/// games, at most `playoffs`, after which the better seed advances. A player who has left loses
/// the games that are missing, and any tie. An annulled player's place is empty from the start.
class Knockout final : public PairingSystem {
public:
    Knockout(int best_of, int playoffs) : best_of_(best_of), playoffs_(playoffs) {}

    Plan plan(const Ledger& ledger) override;

private:
    /// A place in the bracket: a seed, or nobody, or not yet known.
    struct Place {
        std::optional<int> seed;
        bool pending = false;
    };

    Place settle(const Ledger& ledger, const Roster& roster, int stage, Place one, Place another,
                 Plan& plan) const;
    int length_needed(const Match& match, std::optional<PlayerId> heir) const;

    int best_of_;
    int playoffs_;
};

} // namespace hexarena
