#pragma once

#include <memory>

#include "lib/schedule/format_settings.hpp"
#include "lib/schedule/ledger.hpp"
#include "lib/stats/sprt.hpp"

namespace hexarena {

struct SprtState {
    PairCounts pairs;
    SprtVerdict verdict = SprtVerdict::inconclusive;
    std::int64_t copies = 0; ///< Pairs that do not count, as they only repeat another.
    SprtDeadEnd dead_end = SprtDeadEnd::none;
};

/// One match of a knockout's bracket, paired or not.
struct BracketMatch {
    int stage = 0;
    /// The upper and the lower place. One without a player is empty, unless it is pending.
    std::array<std::optional<PlayerId>, 2> players;
    std::array<bool, 2> is_pending{}; ///< It waits for a match of the stage before.
    std::optional<PlayerId> winner;
};

/// What a format wants, given the results so far.
struct Plan {
    /// Every encounter that is wanted, finished ones included. Later stages may follow from
    /// results.
    std::vector<Encounter> encounters;
    /// For each player who has won through rounds or playoffs, how many.
    std::map<PlayerId, int> reach;
    /// Games expected beyond those in `encounters`, for estimating progress.
    int games_to_come = 0;
    std::optional<SprtState> sprt;
    /// Adaptive pairing: the 95% margin, in Elo, reached between neighbours.
    std::optional<double> precision;
    /// Adaptive pairing has stopped short of its precision, as its games tell next to nothing.
    bool has_stalled = false;
    /// A test has ended, so not even the games that it abandoned are to be played.
    bool needs_no_more_games = false;
    /// A knockout's, stage by stage and from the top.
    std::vector<BracketMatch> bracket;
};

/// A format: it only looks at results and names encounters. Since it derives everything from the
/// ledger, resuming is no different from going on.
class PairingSystem {
public:
    virtual ~PairingSystem() = default;

    /// Between calls on one object, the ledger may only gain matches, results and departures.
    virtual Plan plan(const Ledger& ledger) = 0;
};

/// For the formats whose stage 0 is a league: keeps in the plan the matches that were forfeited, at
/// no less than the length that they had, so that a later change takes no points away.
void keep_forfeited_matches(const Ledger& ledger, Plan& plan);

std::unique_ptr<PairingSystem> make_pairing_system(const FormatSettings& settings);

} // namespace hexarena
