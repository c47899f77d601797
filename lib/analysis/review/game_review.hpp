#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table/table.hpp"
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

/// The game as SGF, with a comment on each move about which something is known, and a variation
/// with a winning move at each thrown win. `engine` names the source of the advice.
/// `source` is the game's `annotated_sgf`, whose comments come before those of the review.
std::string review_sgf(const GameReview& review, std::string_view engine,
                       std::string_view source = {});

/// A table with a row for each game. `has_advice` adds how often each side agreed with the engine.
Table review_table(std::span<const GameReview> reviews, bool has_advice);

/// The reviews as a line of JSON, with every position.
std::string review_json(std::span<const GameReview> reviews, bool has_advice);

/// An SVG graph with a panel for each game: Black's chances move by move, what is proven, and the
/// thrown wins. `estimator` names the source of the chances.
std::string review_graph(std::span<const GameReview> reviews, std::string_view estimator);

/// A phrase such as "White resigned in a won position". Empty unless `was_lost_while_winning`.
std::string describe_needless_loss(const GameReview& review);

/// Whether a text holds a game that `review_sgf` wrote.
bool is_review_sgf(std::string_view text);

} // namespace hexarena
