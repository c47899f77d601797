#pragma once

#include <optional>

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {

/// Single elimination, seeded in the order of the line-up, with byes for the best seeds. Games
/// count in playing order, and a match ends as soon as the trailing player cannot catch up. A tied
/// match continues with up to `playoffs` pairs of games, after which the better seed advances.
///
/// A player who has left forfeits the unplayed games and loses a tie. The place of an annulled
/// player is empty from the first round.
class Knockout final : public PairingSystem {
public:
    Knockout(int best_of, int playoffs) : best_of_(best_of), playoffs_(playoffs) {}

    Plan plan(const Ledger& ledger) override;

private:
    /// A place in the bracket. It holds a seed, is empty, or is pending until an earlier match
    /// ends.
    struct Place {
        std::optional<int> seed;
        bool pending = false;
    };

    /// Adds the match between two places to the plan if both are filled, and returns the winner's
    /// place in the next round.
    Place decide_match(const Ledger& ledger, const Roster& roster, int stage, Place one,
                       Place another, Plan& plan) const;
    int length_needed(const Match& match, std::optional<PlayerId> forfeit_winner) const;

    int best_of_;
    int playoffs_;
};

} // namespace hexarena
