#pragma once

// The generalised sequential probability ratio test on opening pairs, in logistic Elo.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/stats/repeats.hpp"

namespace hexarena {

/// H0: the tested player is at most `elo0` stronger. H1: at least `elo1`.
struct SprtSettings {
    double elo0 = 0;
    double elo1 = 10;
    double alpha = 0.05; ///< The chance of accepting H1 when H0 is true.
    double beta = 0.05;  ///< The chance of accepting H0 when H1 is true.

    bool operator==(const SprtSettings&) const = default;
};

/// Throws `UsageError` naming the setting that makes no test. All else here needs valid settings.
void validate(const SprtSettings& settings);

/// The model, hypotheses and error rates, as one line.
std::string describe(const SprtSettings& settings);

/// Complete opening pairs, as the tested player fared in them.
struct PairCounts {
    std::int64_t lost_both = 0;
    std::int64_t split = 0;
    std::int64_t won_both = 0;

    /// The count of the pairs of which the tested player won 0, 1 or 2 games.
    std::int64_t& with_wins(int wins) {
        return wins == 0 ? lost_both : wins == 1 ? split : won_both;
    }
    void add(int wins) { ++with_wins(wins); }
    std::int64_t total() const { return lost_both + split + won_both; }

    bool operator==(const PairCounts&) const = default;
};

/// The log of the ratio between the most likely distribution of pairs that has the mean score of
/// `elo1` and that of `elo0`. Finite for all counts, and 0 for none.
double log_likelihood_ratio(const PairCounts& pairs, const SprtSettings& settings);

/// Wald's bounds on that ratio: H0 is accepted at the lower one, H1 at the upper.
struct SprtBounds {
    double lower = 0;
    double upper = 0;
};

SprtBounds sprt_bounds(const SprtSettings& settings);

enum class SprtVerdict : std::uint8_t {
    inconclusive, ///< So far: play on.
    accept_h0,
    accept_h1,
    /// The difference lies between the hypotheses and refutes both. This ends a match of nothing
    /// but split pairs when `elo0` is `-elo1`, whose ratio would stay 0 for ever.
    neither,
};

/// `inconclusive`, `H0`, `H1` or `neither`.
std::string_view name_of(SprtVerdict verdict);

/// A verdict to begin a sentence with, as in "H1 accepted".
std::string_view describe(SprtVerdict verdict);

/// What a verdict other than `inconclusive` says, as in "new leads old by more than 0 Elo".
std::string describe_claim(SprtVerdict verdict, const SprtSettings& settings,
                           std::string_view tested, std::string_view baseline);

/// No verdict rests on fewer pairs, however far apart the hypotheses are.
inline constexpr std::int64_t sprt_least_pairs = 8;

/// To be asked after each complete pair, in schedule order. The first verdict is final. While more
/// than three pairs in four have split, the ratio must pass a bound by 0.25.
SprtVerdict sprt_verdict(const PairCounts& pairs, const SprtSettings& settings);

/// The two games of an opening pair, as the tested player fared in them.
struct PlayedPair {
    std::optional<int> wins; ///< Nothing if a game was undecided.
    GameTrace as_first;
    GameTrace as_second;
};

/// Why an SPRT can learn nothing from further games.
enum class SprtDeadEnd : std::uint8_t { none, repeats, undecided };

/// The cause and the remedy, as sentences.
std::string_view describe(SprtDeadEnd dead_end);

/// An SPRT that is given its pairs in schedule order. Copies of a pair count once.
class SequentialTest {
public:
    explicit SequentialTest(const SprtSettings& settings) : settings_(settings) {}

    void add(const PlayedPair& pair);

    /// The first verdict, which later pairs do not change.
    SprtVerdict verdict() const { return verdict_; }
    /// The pairs that count, up to the verdict; and with those after it.
    PairCounts counted() const { return counted_; }
    PairCounts all() const;
    /// The decided pairs that do not count.
    std::int64_t copies() const { return decided_ - all().total(); }

    /// Always `none` once there is a verdict.
    SprtDeadEnd dead_end() const;

private:
    /// Holds back or releases the pairs of this one's group, and tells whether it is a repeat.
    bool sort_into_group(const PlayedPair& pair);

    SprtSettings settings_;
    SprtVerdict verdict_ = SprtVerdict::inconclusive;
    PairCounts counted_;
    PairCounts evidence_;
    PairCounts perhaps_chance_; ///< Repeats that count if the players are seen to vary.
    StartGroups groups_;
    std::unordered_map<std::uint64_t, int> first_wins_; ///< Of each group that has not varied.
    std::int64_t decided_ = 0;
    std::int64_t repeats_in_a_row_ = 0;
    std::int64_t undecided_in_a_row_ = 0;
};

} // namespace hexarena
