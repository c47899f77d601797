#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/sprt.hpp"

namespace hexarena {

/// What to test. An empty name is filled in if only two players have games; the one who opened the
/// first game is then the tested one.
struct SprtQuestion {
    SprtSettings settings;
    std::string tested;
    std::string baseline;
};

/// The SPRT replayed over a match's opening pairs, in order.
struct SprtReplay {
    SprtQuestion question;
    /// The log-likelihood ratio after each counted pair, even after the verdict.
    std::vector<double> ratios;
    SprtVerdict verdict = SprtVerdict::inconclusive;
    PairCounts counted; ///< The pairs up to the verdict, which later pairs do not change.
    Estimate lead;      ///< The tested player's lead, over all the pairs.
    std::vector<std::string> notes;
    std::int64_t copies = 0; ///< Pairs that do not count, as they only repeat another.
    SprtDeadEnd dead_end = SprtDeadEnd::none;

    double ratio() const { return log_likelihood_ratio(counted, question.settings); }
};

/// Runs the test over the pairs of `results`. Throws `UsageError` for invalid settings, and for
/// names that are unknown or cannot be filled in.
SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question);

/// The same over `pairs` instead of those of `results`. The question must name both players.
SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question,
                       const std::vector<PlayedPair>& pairs);

/// The verdict as a sentence.
std::string describe_verdict(const SprtReplay& match);

} // namespace hexarena
