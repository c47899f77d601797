#pragma once

#include <array>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace hexarena {

/// Games between two different players, who are numbered from 0, in the same seats.
struct Matchup {
    int first = 0;
    int second = 0;
    double games = 0;
    double first_wins = 0; ///< A draw counts as half.
};

/// How many opening pairs between two players ended in each way. The first index says whether the
/// player with the lower number won from the first seat, the second whether the other did.
using PairOutcomes = std::array<std::array<double, 2>, 2>;

/// The results that ratings are fitted to.
struct Tally {
    int players = 0;
    std::vector<Matchup> matchups; ///< In any order; the same players and seats may recur.
    /// Those of the games that came in opening pairs, by the lower and the higher number.
    std::map<std::pair<int, int>, PairOutcomes> pairs;

    void add_game(int first, int second, double first_score) {
        matchups.push_back({first, second, 1, first_score});
    }

    /// Adds both games of an opening pair, given whether each player won from the first seat.
    void add_pair(int a, int b, bool a_won_as_first, bool b_won_as_first) {
        add_game(a, b, a_won_as_first ? 1 : 0);
        add_game(b, a, b_won_as_first ? 1 : 0);
        if (a > b) {
            std::swap(a, b);
            std::swap(a_won_as_first, b_won_as_first);
        }
        ++pairs[{a, b}][a_won_as_first ? 1 : 0][b_won_as_first ? 1 : 0];
    }
};

/// The same results with player p called `number[p]`. Matchups with the same players and seats are
/// merged, and sorted by their lower and then their higher number.
Tally renumbered(const Tally& tally, std::span<const int> number);

} // namespace hexarena
