#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/record/game_record.hpp"
#include "lib/stats/proportion.hpp"

namespace hexarena {

/// One position, by the moves that first reached it, and what came of it.
struct BookOpening {
    std::vector<Cell> stones;
    Proportion black_wins;
    Proportion split_pairs; ///< Pairs in which each player won once.
};

/// What a book asks of its openings.
struct BookStandard {
    std::size_t depth = 2;
    std::size_t count = 50;
    int least_games = 8;
    double tolerance = 0.15; ///< How far Black's share of the wins may lie from a half.
};

struct BookSelection {
    std::vector<BookOpening> openings; ///< Most surely balanced first.
    std::size_t candidates = 0;
    std::size_t always_split = 0;
    std::size_t too_rare = 0;
    std::size_t lopsided = 0;
};

/// Gathers the results of games by their position after so many stones. Rotations, orders of moves
/// and swaps that give the same position are one candidate.
class BookCandidates {
public:
    explicit BookCandidates(const BookStandard& standard) : standard_(standard) {}

    /// Games are on one board. Those that are undecided or too short count for nothing.
    void add(const GameRecord& game);

    /// In the order in which they were met.
    const std::vector<BookOpening>& all() const { return openings_; }

    BookSelection select() const;

private:
    struct HalfPair {
        std::size_t opening;
        Seat winner;
    };

    BookStandard standard_;
    std::vector<BookOpening> openings_;
    std::map<std::vector<Cell>, std::size_t> by_position_;
    std::map<std::string, HalfPair> half_pairs_;
};

} // namespace hexarena
