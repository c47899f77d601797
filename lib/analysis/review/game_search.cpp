// Our own search of a game: a first look at every position, and deeper ones at the candidates.

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "lib/analysis/review/estimates.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/search/mcts.hpp"
#include "lib/search/rungs/rung_search.hpp"

namespace hexarena {
namespace {

/// Measured. Much of it goes into circuits, whose cost grows with the square of the board's width.
double seconds_for_playout(BoardSize size) {
    return size.cell_count() * (1e-7 + 1.2e-9 * size.columns * size.columns);
}

Assessment search_once(const Game& game, std::optional<Cell> excluded, double playouts,
                       Random& random) {
    if (game.is_over()) {
        return {};
    }
    const Position position{game.board(), game.colour_to_move(), game.rules().variant};
    const auto limit = static_cast<int>(playouts);
    if (has_ordinary_goal(position.variant)) {
        return rung_assessment(position, excluded, limit, random);
    }
    std::vector<Cell> cells = position.board.empty_cells();
    std::erase(cells, excluded);
    if (cells.empty()) {
        return {};
    }
    const MctsResult result = mcts_search(position, cells, limit, {}, random);
    return {result.move, result.win_rate, limit};
}

class GameSearch {
public:
    GameSearch(GameReview& review, double seconds, int threads)
        : review_(review), alternatives_(review.positions.size()), depths_(alternatives_.size()),
          threads_(threads),
          playouts_left_(seconds / seconds_for_playout(review.record.rules.size)) {}

    void run() {
        std::vector<Task> tasks;
        for (std::size_t count = 0; count < alternatives_.size(); ++count) {
            if (is_open(count)) {
                tasks.push_back({count});
            }
        }
        // A short game is searched no deeper than one of the usual length.
        const double positions = std::max<double>(static_cast<double>(tasks.size()),
                                                  review_.record.rules.size.cell_count() / 3.0);
        first_playouts_ =
            std::min(share_of_first_look * playouts_left_ / positions, playout_limit / deepening);
        if (tasks.empty() || first_playouts_ < least_playouts) {
            return;
        }
        review_.estimator = Estimator::search;
        for (; !tasks.empty(); tasks = next_tasks()) {
            perform(tasks);
            estimates_ = look_back(review_, alternatives_);
        }
        for (std::size_t count = 0; count < estimates_.size(); ++count) {
            if (missing_check(count, 1)) {
                estimates_[count] = {};
            }
        }
        review_.find_turning_points(estimates_);
    }

private:
    static constexpr double share_of_first_look = 0.25;
    static constexpr double deepening = 5;
    static constexpr int greatest_depth = 3;
    static constexpr double least_playouts = 50;
    static constexpr double least_deep_playouts =
        2000;                                        ///< Fewer are too noisy to confirm anything.
    static constexpr double playout_limit = 200'000; ///< It bounds the memory of a tree.

    /// Each step of depth multiplies the playouts by `deepening`.
    struct Task {
        std::size_t count = 0;
        int depth = 0;
        bool is_test = false; ///< Whether to search the position after the alternative.
    };

    struct Depths {
        int search = 0;
        int test = 0;
    };

    double playouts_at(int depth) const {
        double playouts = first_playouts_;
        for (int step = 0; step < depth; ++step) {
            playouts = std::max(playouts * deepening, least_deep_playouts);
        }
        return playouts;
    }

    bool is_open(std::size_t count) const {
        if (count >= review_.positions.size() || review_.positions[count].winner) {
            return false;
        }
        return count >= 2 || is_past_opening_rules(review_.game_after(count));
    }

    /// The next search at this depth that must confirm the estimate of the move after `count`
    /// moves.
    std::optional<Task> missing_check(std::size_t count, int depth) const {
        const auto is_shallow = [&](std::size_t at) {
            return is_open(at) && depths_[at].search < depth;
        };
        for (const std::size_t at : {count, count + 1}) {
            if (is_shallow(at)) {
                return Task{at, depth};
            }
        }
        if (is_open(count) && alternatives_[count].move && depths_[count].test < depth) {
            return Task{count, depth, true};
        }
        // If the move is blamed for how the game went on, its player must have had no way out.
        const std::optional<double> after = estimates_[count].after;
        if (is_open(count + 1) && after && 1 - *after > *alternatives_[count + 1].chance + 0.01 &&
            is_shallow(count + 2)) {
            return Task{count + 2, depth};
        }
        return std::nullopt;
    }

    /// The moves that are turning points or come close to it, with the likeliest first.
    std::vector<std::size_t> candidates() const {
        constexpr double slack = 0.1;
        constexpr double least_fall = 0.08;
        constexpr std::size_t most = most_estimated_turning_points + 1;
        std::vector<std::pair<double, std::size_t>> ranked;
        for (std::size_t count = first_move_to_judge(review_.record); count < estimates_.size();
             ++count) {
            const Colour mover = both_colours[count % 2];
            const auto proven = review_.positions[count].winner;
            const double before =
                proven ? (proven == mover ? 1 : 0) : estimates_[count].before.value_or(0);
            const double after = estimates_[count].after.value_or(1);
            const double margin = std::min(before - 0.5, 0.5 - after);
            if ((is_open(count) || is_open(count + 1)) && margin > -slack &&
                before - after > least_fall) {
                ranked.emplace_back(margin + (before - after) / 2, count);
            }
        }
        std::ranges::sort(ranked, std::greater());
        std::vector<std::size_t> counts(std::min(ranked.size(), most));
        std::transform(ranked.begin(), ranked.begin() + std::ssize(counts), counts.begin(),
                       [](const auto& entry) { return entry.second; });
        return counts;
    }

    /// Searches for the candidates at the least depth at which any is missing, as far as the time
    /// allows.
    std::vector<Task> next_tasks() const {
        // The time goes further if each round can act on what the last one found.
        constexpr std::size_t most_at_once = 2;
        const std::vector<std::size_t> counts = candidates();
        std::vector<Task> tasks;
        for (int depth = 1; depth <= greatest_depth && tasks.empty(); ++depth) {
            // A deeper search may bring up a new candidate, which must then still be checked.
            double left = playouts_left_ - (depth > 1 ? 4 * playouts_at(1) : 0);
            for (const std::size_t count : counts) {
                const std::optional<Task> task = missing_check(count, depth);
                if (task && std::ranges::count(tasks, task->count, &Task::count) == 0 &&
                    tasks.size() < most_at_once &&
                    playouts_at(depth) <= std::min(left, playout_limit)) {
                    tasks.push_back(*task);
                    left -= playouts_at(depth);
                }
            }
        }
        return tasks;
    }

    Assessment assess(const Task& task) const {
        Game game = review_.game_after(task.count);
        Random random(derive_seed(task.count, task.depth));
        const double playouts = playouts_at(task.depth);
        if (task.is_test) {
            game.play(*alternatives_[task.count].move);
            return search_once(game, std::nullopt, playouts, random);
        }
        const std::vector<Move>& moves = review_.record.moves;
        const bool was_stone = task.count < moves.size() && moves[task.count].is_stone();
        return search_once(game, was_stone ? std::optional(moves[task.count].cell) : std::nullopt,
                           playouts, random);
    }

    void perform(std::span<const Task> tasks) {
        std::vector<Assessment> found(tasks.size());
        in_parallel(
            tasks.size(), threads_, [] { return Interrupts::Request::none; },
            [&](std::size_t index, const Cancellation&) { found[index] = assess(tasks[index]); });
        for (auto next = found.begin(); const auto& [count, depth, is_test] : tasks) {
            const auto& [cell, win_rate, playouts] = *next++;
            playouts_left_ -= playouts;
            Alternative& alternative = alternatives_[count];
            if (is_test) {
                alternative.tested_chance = 1 - win_rate;
                depths_[count].test = depth;
            } else {
                const auto move = cell ? std::optional(Move::stone(*cell)) : std::nullopt;
                if (move != alternative.move || win_rate == 1) {
                    alternative = {move};
                    depths_[count].test = 0;
                }
                alternative.chance = win_rate;
                depths_[count].search = depth;
            }
        }
    }

    GameReview& review_;
    std::vector<Alternative> alternatives_; ///< For each position, as are the depths.
    std::vector<Depths> depths_;
    std::vector<MoveEstimate> estimates_;
    int threads_;
    double playouts_left_;
    double first_playouts_ = 0;
};

} // namespace

double usual_estimate_seconds(BoardSize size) {
    constexpr double on_13x13 = 9;
    const double share = std::min(1.0, size.cell_count() / 169.0);
    return on_13x13 * share * std::sqrt(share);
}

void estimate_by_search(GameReview& review, double seconds, int threads) {
    // With limited stones, the playouts' scores are no chances.
    if (!review.record.rules.variant.stones) {
        GameSearch(review, seconds, threads).run();
    }
}

} // namespace hexarena
