#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/ratings/stats/sprt.hpp"
#include "lib/ratings/stats/tuner.hpp"

namespace hexarena {

/// The progress of an SPRT tournament.
struct SprtState {
    PairCounts pairs;
    SprtVerdict verdict = SprtVerdict::inconclusive;
    std::int64_t copies = 0; ///< The number of pairs left out because they repeat an earlier pair.
    SprtDeadEnd dead_end = SprtDeadEnd::none;
};

/// The progress of a tuning.
struct TuningState {
    std::vector<TunedValue> values; ///< For each parameter, in its own units.
    int games = 0;                  ///< Played before the final match.
    std::vector<Probe> new_probes;  ///< Those that the plan needs and the ledger lacks.
    std::optional<int> final_stage; ///< Set once the final match is paired.
    PairCounts final_pairs;         ///< From the side of the tuned values. Copies count once.
};

/// One match of a knockout bracket, whose players may not be known yet.
struct BracketMatch {
    int stage = 0;
    /// The players in the upper and the lower place. A place without a player is empty or pending.
    std::array<std::optional<PlayerId>, 2> players;
    /// Whether each place waits for a match of the previous stage.
    std::array<bool, 2> is_pending{};
    std::optional<PlayerId> winner;
};

/// The encounters that a tournament format requires, given the results so far.
struct Plan {
    /// All required encounters, including finished ones. Further results may add later stages.
    std::vector<Encounter> encounters;
    /// The number of knockout rounds or playoffs that each player has advanced through.
    std::map<PlayerId, int> reach;
    /// Games expected beyond those in `encounters`, for estimating progress.
    int games_to_come = 0;
    std::optional<SprtState> sprt;
    /// Adaptive pairing: the widest 95% margin, in Elo, between neighbours in the ranking.
    std::optional<double> precision;
    /// Adaptive pairing stopped before reaching its precision, because nearly all new games were
    /// copies or undecided.
    bool has_stalled = false;
    /// An SPRT has ended, so its abandoned games are no longer needed.
    bool needs_no_more_games = false;
    /// The bracket of a knockout, stage by stage and from top to bottom.
    std::vector<BracketMatch> bracket;
    /// The winner of a knockout, or both players of a final that stayed tied.
    std::vector<PlayerId> title_holders;
    std::optional<TuningState> tuning;
};

/// The pairing rules of a tournament format. A system derives its plan from the ledger alone, so
/// resuming a tournament needs no other state.
class PairingSystem {
public:
    virtual ~PairingSystem() = default;

    /// Returns the plan for the results so far. Between calls on the same object, the ledger may
    /// only gain matches, results, departures and a tuning's values.
    virtual Plan plan(const Ledger& ledger) = 0;

    /// Whether results leave the plan as it is for as long as any of its games is neither played
    /// nor abandoned. Such a plan is not computed again after every game.
    virtual bool waits_for_all_games() const { return false; }
};

/// Keeps the forfeited matches of stage 0 in the plan, with at least their previous length, so that
/// a later change of settings or line-up does not remove points that were awarded. It is for
/// formats whose stage 0 is a league.
void keep_forfeited_matches(const Ledger& ledger, Plan& plan);

/// Returns the pairing system for `settings.kind`.
std::unique_ptr<PairingSystem> make_pairing_system(const FormatSettings& settings);

} // namespace hexarena
