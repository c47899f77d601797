#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace hexarena {

/// The results of games between two different players in fixed seats. Players are numbered from 0.
struct Matchup {
    int first = 0;
    int second = 0;
    double games = 0;
    double first_wins = 0; ///< A draw counts as half.
    /// False if nobody knows who opened. The first seat's advantage then plays no part.
    bool has_seats = true;
};

/// Counts the opening pairs between two players by outcome. The first index is 1 if the player with
/// the lower number won from the first seat, and the second is 1 if the other player did.
using PairOutcomes = std::array<std::array<double, 2>, 2>;

/// The results that ratings are fitted to.
struct Tally {
    int players = 0;
    /// All games, in any order. Several entries may have the same players and seats.
    std::vector<Matchup> matchups;
    /// The games that were played as opening pairs, keyed by the lower and the higher player
    /// number. They are in `matchups` too.
    std::map<std::pair<int, int>, PairOutcomes> pairs;

    void add_game(int first, int second, double first_score, bool has_seats = true) {
        matchups.push_back({first, second, 1, first_score, has_seats});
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

/// Returns the same results with each player p renumbered as `number[p]`. Matchups with the same
/// players and seats are merged, and sorted by their lower and then their higher number.
Tally renumbered(const Tally& tally, std::span<const int> number);

/// A pass over this many matchups takes long enough to be worth starting a thread.
inline constexpr std::size_t least_matchups_for_two_threads = 200'000;

} // namespace hexarena
