#include "lib/stats/renumber.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace hexarena {
namespace {

/// Deals the matchups out by their lower number, which leaves only short runs to sort.
std::vector<Matchup> sorted_matchups(const Tally& tally, std::span<const int> number) {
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
    const auto place = [](const Matchup& matchup) {
        return 2 * std::int64_t{matchup.first + matchup.second} +
               (matchup.first < matchup.second ? 0 : 1);
    };
    for (int lower = 0; lower < tally.players; ++lower) {
        std::ranges::sort(sorted.begin() + starts[lower], sorted.begin() + starts[lower + 1], {},
                          place);
    }
    return sorted;
}

void merge_adjacent(std::vector<Matchup>& matchups) {
    std::size_t kept = 0;
    for (const Matchup& matchup : matchups) {
        Matchup* last = kept > 0 ? &matchups[kept - 1] : nullptr;
        if (last != nullptr && last->first == matchup.first && last->second == matchup.second) {
            last->games += matchup.games;
            last->first_wins += matchup.first_wins;
        } else {
            matchups[kept++] = matchup;
        }
    }
    matchups.resize(kept);
}

} // namespace

Tally renumbered(const Tally& tally, std::span<const int> number) {
    Tally result{tally.players, sorted_matchups(tally, number)};
    merge_adjacent(result.matchups);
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
