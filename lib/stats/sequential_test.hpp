#pragma once

#include <optional>

#include "lib/stats/repeats.hpp"
#include "lib/stats/sprt.hpp"

namespace hexarena {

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
