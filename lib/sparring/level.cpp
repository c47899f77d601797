#include "lib/sparring/level.hpp"

#include <limits>

#include "lib/search/greedy.hpp"
#include "lib/search/mcts.hpp"

namespace hexarena {
namespace {

Cell random_empty_cell(const Board& board, Random& random) {
    while (true) {
        const Cell cell{static_cast<int>(random.below(board.size().columns)),
                        static_cast<int>(random.below(board.size().rows))};
        if (board.is_empty(cell)) {
            return cell;
        }
    }
}

} // namespace

std::optional<Level> parse_level(std::string_view name) {
    if (name == "random") {
        return Level::random;
    }
    if (name == "greedy") {
        return Level::greedy;
    }
    return name == "mcts" ? std::optional(Level::mcts) : std::nullopt;
}

Choice StoneChooser::choose(const Position& position, Deadline deadline, Random& random) {
    switch (strength_.level) {
    case Level::random:
        return {random_empty_cell(position.board, random)};
    case Level::greedy:
        return {greedy_move(position, deadline, random)};
    case Level::mcts:
        break;
    }
    return search(position, deadline, random);
}

Choice StoneChooser::search(const Position& position, Deadline deadline, Random& random) {
    const std::int64_t playouts = strength_.playouts.value_or(
        deadline.is_set() ? std::numeric_limits<std::int64_t>::max() : Strength::default_playouts);
    std::vector<Cell> candidates = urgent_cells(position);
    if (candidates.empty()) {
        candidates = position.board.empty_cells();
    }
    constexpr std::int64_t playouts_for_a_forced_move = 200;
    const MctsResult result = mcts_search(
        position, candidates,
        candidates.size() == 1 ? std::min(playouts, playouts_for_a_forced_move) : playouts,
        deadline, random);
    return {result.move, result.win_rate};
}

} // namespace hexarena
