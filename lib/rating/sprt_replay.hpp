#pragma once

#include <string>
#include <vector>

#include "lib/rating/read_results.hpp"
#include "lib/rating/result_set.hpp"
#include "lib/stats/fit.hpp"
#include "lib/stats/sprt.hpp"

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
    std::vector<double> ratios; ///< After each pair that counts, also those after the verdict.
    SprtVerdict verdict = SprtVerdict::inconclusive;
    PairCounts counted; ///< Up to the verdict, which later pairs do not change.
    Estimate lead;      ///< The tested player's, over all the pairs.
    std::vector<std::string> notes;
    std::int64_t copies = 0; ///< Pairs that do not count, as they only repeat another.
    SprtDeadEnd dead_end = SprtDeadEnd::none;

    double ratio() const { return log_likelihood_ratio(counted, question.settings); }
};

/// Throws `UsageError` for bad settings, and for names that are unknown or cannot be filled in.
SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question);

/// The same over `pairs`, which stand for those of `results`. The question has both names.
SprtReplay replay_sprt(const ResultSet& results, SprtQuestion question,
                       const std::vector<PlayedPair>& pairs);

/// The verdict as a sentence.
std::string describe_verdict(const SprtReplay& match);

/// What the user says of an SPRT. The rest comes from the tournament, or is the default.
struct SprtChoices {
    std::optional<double> elo0;
    std::optional<double> elo1;
    std::optional<double> alpha;
    std::optional<double> beta;
    std::string tested;
    std::string baseline;

    bool operator==(const SprtChoices&) const = default;
};

/// The first SPRT among the tournaments, if there is one.
const Conditions* find_sprt_tournament(const ReadResults& read);

SprtQuestion sprt_question(const SprtChoices& choices, const ReadResults& read);

/// For an SPRT's own database, the pairs are those that `hex-tourney status` counts.
SprtReplay replay_sprt(const ReadResults& read, const SprtChoices& choices);

} // namespace hexarena
