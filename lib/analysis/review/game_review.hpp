#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/analysis/engine_options.hpp"
#include "lib/engines/gtp/advice.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

struct ReviewedPosition {
    std::optional<Colour> winner;     ///< Proven by our solver.
    std::optional<Cell> winning_move; ///< If the mover wins, and not with every move.
    Advice advice;
    std::optional<double> black_chance; ///< The engine's estimate, or else that of a few playouts.
};

/// A move after which the mover's proven win is a proven loss.
struct ThrownWin {
    std::size_t number; ///< Counted from 1.
    Colour colour;
    Move played;
    std::optional<Cell> winning_move;
};

struct GameReview {
    std::int64_t number = 0; ///< Among the selected games, from 1.
    GameRecord record;
    std::vector<ReviewedPosition> positions; ///< After 0, 1, 2, ... moves.

    /// The number of moves after which every position is proven for the same colour as the last.
    std::optional<std::size_t> proven_from() const;

    std::vector<ThrownWin> thrown_wins() const;

    /// Whether the game's loser is the proven winner of its last position.
    bool was_lost_while_winning() const;
};

/// Solves the positions of a valid game from the last one backwards, with `work` solver steps for
/// each. After three failures in a row, earlier positions get a hundredth of that. Nothing is
/// proven while a swap is still possible, or in a variant that the solver does not know.
GameReview review_game(const GameRecord& record, std::int64_t work);

/// Gives a `black_chance` from Monte Carlo search to each position that is not proven.
void add_estimates(GameReview& review);

/// A GTP engine that adds its advice to reviews. It keeps running from game to game, and after a
/// fault is started again for the next game.
class ReviewEngine {
public:
    /// Throws `UsageError` if the command names no program, and `Error` if it does not start.
    explicit ReviewEngine(const EngineOptions& options);

    /// The name that the engine reports, or else that of its program.
    const std::string& name() const { return name_; }

    /// Adds advice on each position, and calls `on_progress` after each. If the engine fails, the
    /// advice so far is kept and a description of the failure is returned.
    std::optional<std::string> advise(GameReview& review, const std::function<void()>& on_progress);

private:
    void start();
    std::string describe(const PlayerFault& fault);

    EngineOptions options_;
    EngineSpec spec_;
    std::string name_;
    std::optional<Engine> engine_;
    std::optional<Advisor> advisor_;
};

} // namespace hexarena
