#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/search/budget.hpp"
#include "lib/search/position.hpp"
#include "lib/search/sparring/free_game.hpp"

namespace hexarena {

/// The terms of a clock, in seconds: main time, then either an increment or periods.
struct TimeTerms {
    double main = 0;
    double increment = 0;
    double period = 0;
    int period_moves = 0;
};

/// The engine's time management: it tracks one colour's clock, and decides how much of it to spend.
class TimePlan {
public:
    /// A plan without a clock.
    TimePlan() = default;
    explicit TimePlan(const TimeTerms& terms);

    /// Sets the clock back for a new game.
    void restart();

    /// Takes the values of `time_left`: main time if `moves` is 0, and otherwise the time for that
    /// many moves.
    void correct(double seconds, int moves);

    /// The time to think about the next move, with a margin for delays outside the engine. Returns
    /// nothing without a clock.
    std::optional<double> allowance(int empty_cells) const;

    /// Subtracts the time spent on a move, and adds any increment.
    void charge(double seconds);

private:
    void start_period_if_due();

    std::optional<TimeTerms> terms_;
    std::optional<double> left_;
    int moves_left_ = 0; ///< In the period; 0 during main time.
};

/// The playing levels of hex-engine, weakest first.
enum class Level : std::uint8_t { random, greedy, mcts };

/// How well to play.
struct Strength {
    static constexpr std::int64_t default_playouts = 5000;

    Level level = Level::mcts;
    /// The playouts for each move. If unset, the deadline is the only limit, and without a deadline
    /// `default_playouts` applies.
    std::optional<std::int64_t> playouts;
    /// A player of the reference scale, in place of the level. It ignores the deadline.
    std::optional<int> rung;
};

/// A stone to play, and what the level knows about it.
struct StoneChoice {
    Cell cell;
    std::optional<double> win_rate; ///< Of the side to move.
    std::optional<Colour> proven_winner;
    std::int64_t playouts = 0;
    std::vector<Cell> line; ///< The play that it expects, from `cell` on; empty without playouts.
};

/// Chooses a stone, reproducibly from `random` unless the deadline cuts it short. The game must not
/// be over.
StoneChoice choose_stone(const Strength& strength, const Position& position,
                         SearchDeadline deadline, Random& random);

/// Chooses the moves of hex-engine, including the first stone and the swap. It is independent of
/// any protocol.
class SparringPlayer {
public:
    SparringPlayer(Strength strength, std::uint64_t seed) : strength_(strength), random_(seed) {}

    /// Chooses a move for `colour` without playing it. Returns nothing once the game is won, and a
    /// pass if the colour has no stone left.
    std::optional<Move> choose(FreeGame& game, Colour colour, SearchDeadline deadline = {});

    /// What the last `choose` found. It has no win rate if the move needed no search.
    const StoneChoice& last_choice() const { return last_choice_; }

    /// The best stone for `colour` and its prospects, as if there were no swap. The game must not
    /// be over.
    StoneChoice assess(FreeGame& game, Colour colour) {
        return choose_stone(strength_, game.position_for(colour), {}, random_);
    }

private:
    Strength strength_;
    Random random_;
    StoneChoice last_choice_;
};

} // namespace hexarena
