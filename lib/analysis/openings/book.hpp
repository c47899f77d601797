#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"
#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {

/// A position, given by the moves that first reached it, and the results of its games.
struct BookOpening {
    std::vector<Cell> stones;
    Proportion black_wins;
    Proportion split_pairs; ///< Pairs in which each player won once.
};

/// The requirements for the openings of a book.
struct BookStandard {
    std::size_t depth = 2;  ///< The stones in each opening.
    std::size_t count = 50; ///< The most openings in the book.
    int least_games = 8;
    double tolerance = 0.15; ///< How far Black's share of the wins may lie from a half.
};

/// The chosen openings, and how many candidates were dropped for each reason.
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

    /// Counts a game. All games must be on one board. Those that are undecided or too short are
    /// ignored.
    void add(const GameRecord& game);

    /// All candidates, in the order of their first games.
    const std::vector<BookOpening>& all() const { return openings_; }

    /// Chooses the candidates that meet the standard.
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
