#include "lib/analysis/openings/book.hpp"

#include <algorithm>
#include <cmath>

#include "lib/analysis/openings/statistics.hpp"

namespace hexarena {
namespace {

/// Between equal players half of all pairs split, so a single split says little.
constexpr int least_pairs_to_drop = 2;

/// The expected square of the distance between Black's true chance and a half, from a uniform
/// prior. It is small only for an opening that is both balanced and well tried.
double expected_imbalance(const BookOpening& opening) {
    const double trials = opening.black_wins.trials + 2.0;
    const double mean = (opening.black_wins.successes + 1) / trials;
    return (mean - 0.5) * (mean - 0.5) + mean * (1 - mean) / (trials + 1);
}

} // namespace

void BookCandidates::add(const GameRecord& game) {
    OpeningLine line = opening_line(game, standard_.depth);
    if (line.stones.size() < standard_.depth || !line.winner) {
        return;
    }
    std::vector<Cell> turned = rotated(line.stones, game.rules.size);
    const auto [entry, is_new] = by_position_.try_emplace(
        std::min(position_of(line.stones), position_of(turned)), openings_.size());
    if (is_new) {
        const bool turns = std::ranges::lexicographical_compare(turned, line.stones, reads_before);
        openings_.push_back({turns ? turned : line.stones});
    }
    BookOpening& opening = openings_[entry->second];
    opening.black_wins.add(line.winner == Colour::black);
    if (game.pair.empty()) {
        return;
    }
    const auto [half, is_first] =
        half_pairs_.try_emplace(game.pair, HalfPair{entry->second, game.result->winner});
    if (!is_first) {
        // The players exchange seats, so if the same seat wins both games, each player has won one.
        if (half->second.opening == entry->second) {
            opening.split_pairs.add(half->second.winner == game.result->winner);
        }
        half_pairs_.erase(half);
    }
}

BookSelection BookCandidates::select() const {
    constexpr double rounding = 1e-9;
    BookSelection selection{.candidates = openings_.size()};
    for (const BookOpening& opening : openings_) {
        const Proportion& splits = opening.split_pairs;
        if (opening.black_wins.trials < standard_.least_games) {
            ++selection.too_rare;
        } else if (std::abs(opening.black_wins.share() - 0.5) > standard_.tolerance + rounding) {
            ++selection.lopsided;
        } else if (splits.trials >= least_pairs_to_drop && splits.successes == splits.trials) {
            ++selection.always_split;
        } else {
            selection.openings.push_back(opening);
        }
    }
    std::ranges::stable_sort(selection.openings, {}, expected_imbalance);
    selection.openings.resize(std::min(selection.openings.size(), standard_.count));
    return selection;
}

} // namespace hexarena
