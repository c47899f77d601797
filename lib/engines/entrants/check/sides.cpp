#include "lib/engines/entrants/check/sides.hpp"

#include <algorithm>

#include "lib/base/core/random.hpp"

namespace hexarena {
namespace {

/// How many of the stones, in order, it takes to join the sides of `colour`.
std::optional<std::size_t> stones_to_join(std::span<const Cell> stones, BoardSize size,
                                          Colour colour) {
    Board board(size);
    for (std::size_t count = 1; count <= stones.size(); ++count) {
        board.place(stones[count - 1], colour);
        if (board.winner()) {
            return count;
        }
    }
    return std::nullopt;
}

std::vector<Cell> stones_of(const Game& game, Seat seat) {
    std::vector<Cell> stones;
    for (std::size_t number = 0; number < game.moves().size(); ++number) {
        const Move move = game.moves()[number];
        const bool was_taken_over = number == 0 && game.was_swapped();
        if (both_seats[number % 2] == seat && !move.is_pass() && !was_taken_over) {
            stones.push_back(move.is_swap() ? reflected(game.moves().front().cell) : move.cell);
        }
    }
    return stones;
}

double chance_of_joining(std::size_t stones, BoardSize size, Colour colour) {
    constexpr int samples = 1000;
    Random random(1);
    std::vector<Cell> cells = Board(size).empty_cells();
    int joined = 1;
    for (int sample = 0; sample < samples; ++sample) {
        random.shuffle(cells);
        joined += stones_to_join(std::span(cells).first(stones), size, colour) ? 1 : 0;
    }
    return std::min(1.0, 1.0 * joined / samples);
}

} // namespace

std::optional<double> chance_of_wrong_sides(const Game& game, Seat seat) {
    // A winning chain from corner to corner may touch the other sides a move or two earlier.
    constexpr std::size_t moves_to_finish = 2;
    const BoardSize size = game.board().size();
    const Colour wrong = other(colour_of(seat));
    const std::vector<Cell> stones = stones_of(game, seat);
    const auto needed = stones_to_join(stones, size, wrong);
    if (!needed || game.rules().variant.free_sides ||
        (game.winner() == seat && stones.size() <= *needed + moves_to_finish)) {
        return std::nullopt;
    }
    return std::min(0.5, chance_of_joining(*needed, size, wrong));
}

bool shows_own_sides(const Game& game, Seat seat) {
    constexpr double unlikely = 0.02;
    return game.winner() == seat &&
           chance_of_joining(stones_of(game, seat).size(), game.board().size(), colour_of(seat)) <
               unlikely;
}

} // namespace hexarena
