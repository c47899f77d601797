#pragma once

#include <memory>

#include "lib/schedule/format_settings.hpp"
#include "lib/schedule/ledger.hpp"

namespace hexarena {

struct SprtState {
    PairCounts pairs;
    SprtVerdict verdict = SprtVerdict::inconclusive;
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
};

/// A format: it only looks at results and names encounters. Since it derives everything from the
/// ledger, resuming is no different from going on.
class PairingSystem {
public:
    virtual ~PairingSystem() = default;

    /// Between calls on one object, the ledger may only gain matches and results.
    virtual Plan plan(const Ledger& ledger) = 0;
};

std::unique_ptr<PairingSystem> make_pairing_system(const FormatSettings& settings);

} // namespace hexarena
