#include "lib/ratings/stats/tally.hpp"

#include <algorithm>
#include <numeric>

namespace hexarena {
namespace {

/// Merges and sorts by opponent one row: the matchups between one player and those with higher
/// numbers.
class RowMerger {
public:
    explicit RowMerger(int players) : sums_(players) {}

    /// Writes the merged row to `out`, which may point into `row` or before it. Returns the end of
    /// the output.
    Matchup* merge(std::span<const Matchup> row, Matchup* out) {
        opponents_.clear();
        for (const auto [first, second, games, first_wins, has_seats] : row) {
            Sums& sums = sums_[std::max(first, second)];
            if (!std::exchange(sums.is_met, true)) {
                opponents_.push_back(std::max(first, second));
            }
            Matchup& sum = sums.by_seat[(first < second ? 0 : 1) + (has_seats ? 0 : 2)];
            sum = {first, second, sum.games + games, sum.first_wins + first_wins, has_seats};
        }
        std::ranges::sort(opponents_);
        for (const int opponent : opponents_) {
            for (const Matchup& sum : std::exchange(sums_[opponent], {}).by_seat) {
                if (sum.first != sum.second) {
                    *out++ = sum;
                }
            }
        }
        return out;
    }

private:
    struct Sums {
        std::array<Matchup, 4> by_seat; ///< The last two are those without seats.
        bool is_met = false;
    };

    std::vector<Sums> sums_; ///< Indexed by opponent.
    std::vector<int> opponents_;
};

/// A counting sort by the lower player number leaves only short rows to merge.
std::vector<Matchup> merged_matchups(const Tally& tally, std::span<const int> number) {
    std::vector<std::ptrdiff_t> starts(tally.players + 2);
    for (const Matchup& matchup : tally.matchups) {
        ++starts[std::min(number[matchup.first], number[matchup.second]) + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Matchup> sorted(tally.matchups.size());
    for (Matchup matchup : tally.matchups) {
        matchup.first = number[matchup.first];
        matchup.second = number[matchup.second];
        sorted[starts[std::min(matchup.first, matchup.second) + 1]++] = matchup;
    }
    RowMerger merger(tally.players);
    Matchup* end = sorted.data();
    for (int lower = 0; lower < tally.players; ++lower) {
        end = merger.merge({sorted.data() + starts[lower], sorted.data() + starts[lower + 1]}, end);
    }
    sorted.resize(end - sorted.data());
    return sorted;
}

} // namespace

Tally renumbered(const Tally& tally, std::span<const int> number) {
    Tally result{tally.players, merged_matchups(tally, number)};
    for (auto [players, outcomes] : tally.pairs) {
        const int a = number[players.first];
        const int b = number[players.second];
        if (a > b) {
            std::swap(outcomes[0][1], outcomes[1][0]);
        }
        result.pairs[std::minmax(a, b)] = outcomes;
    }
    return result;
}

} // namespace hexarena
