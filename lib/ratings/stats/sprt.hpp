#pragma once

// The generalised sequential probability ratio test on opening pairs, in logistic Elo.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/repeats.hpp"

namespace hexarena {

/// The hypotheses and error rates. H0 says that the tested player is at most `elo0` stronger than
/// the baseline, and H1 says at least `elo1` stronger.
struct SprtSettings {
    double elo0 = 0;
    double elo1 = 10;
    double alpha = 0.05; ///< The chance of accepting H1 when H0 is true.
    double beta = 0.05;  ///< The chance of accepting H0 when H1 is true.

    bool operator==(const SprtSettings&) const = default;
};

/// Throws `UsageError`, naming the setting, if one is invalid. Everything else in this header
/// requires valid settings.
void validate(const SprtSettings& settings);

/// Returns one line that states the model, the hypotheses and the error rates.
std::string describe(const SprtSettings& settings);

/// Counts of complete opening pairs, by the tested player's result.
struct PairCounts {
    std::int64_t lost_both = 0;
    std::int64_t split = 0;
    std::int64_t won_both = 0;

    /// Returns the counter for pairs in which the tested player won `wins` games: 0, 1 or 2.
    std::int64_t& with_wins(int wins) {
        return wins == 0 ? lost_both : wins == 1 ? split : won_both;
    }
    void add(int wins) { ++with_wins(wins); }
    std::int64_t total() const { return lost_both + split + won_both; }

    bool operator==(const PairCounts&) const = default;
};

/// Returns the log-likelihood ratio of H1 to H0. Each hypothesis is represented by the most likely
/// distribution of pair results that has its mean score. The ratio is finite for all counts, and 0
/// if there are no pairs.
double log_likelihood_ratio(const PairCounts& pairs, const SprtSettings& settings);

/// The tested player's lead. It allows for no first-seat advantage, and so corresponds to the mean
/// score, as the hypotheses do.
Estimate lead_in(const PairCounts& pairs);

/// Describes a lead, as in "+12.3 ± 8.1 Elo (95%)". An interval that is not symmetric has its ends
/// too, as in "+338.0 ± 437.6 Elo (95%: -25.9 to +849.3)".
std::string describe_lead(const Estimate& lead);

/// Wald's bounds on that ratio: H0 is accepted at the lower one, H1 at the upper.
struct SprtBounds {
    double lower = 0;
    double upper = 0;
};

SprtBounds sprt_bounds(const SprtSettings& settings);

/// Returns Wald's approximation of the mean number of games to a verdict, if the tested player
/// leads by `elo` and all games are independent.
double expected_sprt_games(const SprtSettings& settings, double elo);

enum class SprtVerdict : std::uint8_t {
    inconclusive, ///< No bound has been reached yet.
    accept_h0,
    accept_h1,
    /// The difference lies between the hypotheses, and the results refute both. This ends a match
    /// in which every pair is split and `elo0` is `-elo1`, where the ratio would always stay 0.
    neither,
};

/// Returns "inconclusive", "H0", "H1" or "neither".
std::string_view name_of(SprtVerdict verdict);

/// Returns the verdict as the start of a sentence, such as "H1 accepted".
std::string_view describe(SprtVerdict verdict);

/// Returns the claim that a verdict other than `inconclusive` makes, such as "new leads old by more
/// than 0 Elo".
std::string describe_claim(SprtVerdict verdict, const SprtSettings& settings,
                           std::string_view tested, std::string_view baseline);

/// The minimum number of pairs for a verdict, however far apart the hypotheses are.
inline constexpr std::int64_t sprt_least_pairs = 8;

/// Returns the verdict for these counts. Call it after each complete pair, in schedule order, and
/// treat the first verdict as final. While more than three quarters of the pairs are split, the
/// ratio must pass a bound by 0.25.
SprtVerdict sprt_verdict(const PairCounts& pairs, const SprtSettings& settings);

/// The two games of an opening pair, from the tested player's side.
struct PlayedPair {
    std::optional<int> wins; ///< The tested player's wins, or nothing if a game was undecided.
    GameTrace as_first;
    GameTrace as_second;
};

/// Why an SPRT can learn nothing from further games.
enum class SprtDeadEnd : std::uint8_t { none, repeats, undecided };

/// Returns sentences that explain why the test stopped, or an empty string for `none`.
std::string_view describe(SprtDeadEnd dead_end);

/// A running SPRT. Pairs must be added in schedule order. Copies of a pair count once.
class SequentialTest {
public:
    explicit SequentialTest(const SprtSettings& settings) : settings_(settings) {}

    void add(const PlayedPair& pair);

    /// They must not change once a pair has been added.
    SprtSettings& settings() { return settings_; }
    const SprtSettings& settings() const { return settings_; }

    /// Returns the log-likelihood ratio of the `counted` pairs.
    double ratio() const { return log_likelihood_ratio(counted_, settings_); }

    /// Returns the first verdict reached, which later pairs do not change.
    SprtVerdict verdict() const { return verdict_; }
    /// Returns the pairs that counted up to the verdict.
    PairCounts counted() const { return counted_; }
    /// Returns all pairs that count, including those after the verdict.
    PairCounts all() const;
    /// Returns the number of decided pairs that are left out as copies.
    std::int64_t copies() const { return decided_ - all().total(); }

    /// Returns the reason to stop without a verdict, if any. It is `none` once there is a verdict.
    SprtDeadEnd dead_end() const;

private:
    /// Adds a pair to the group with the same openings, and returns whether all pairs of that group
    /// are identical repeats. Repeats are left out of the counts until their group varies.
    bool add_to_group(const PlayedPair& pair);

    SprtSettings settings_;
    SprtVerdict verdict_ = SprtVerdict::inconclusive;
    PairCounts counted_;
    PairCounts evidence_;
    /// Repeats that count only if the players vary their play in most groups.
    PairCounts possible_coincidences_;
    StartGroups groups_;
    /// The wins in the first pair of each group that has not varied.
    std::unordered_map<std::uint64_t, int> first_wins_;
    std::int64_t decided_ = 0;
    std::int64_t repeats_in_a_row_ = 0;
    std::int64_t undecided_in_a_row_ = 0;
};

} // namespace hexarena
