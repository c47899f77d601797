#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/analysis/engine_options.hpp"
#include "lib/analysis/turns/turning_points.hpp"
#include "lib/engines/gtp/advice.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

struct ReviewedPosition : PositionProof {
    Advice advice;
    std::optional<double> black_chance; ///< Estimated, where nothing is proven.
};

/// Converts the mover's chance in the position after `count` moves.
constexpr double chance_for_black(double movers_chance, std::size_t count) {
    return count % 2 == 0 ? movers_chance : 1 - movers_chance;
}

/// Where a review's estimates come from.
enum class Estimator : std::uint8_t { none, search, engine, evaluations };

struct GameReview {
    std::int64_t number = 0; ///< Among the selected games, from 1.
    GamePlace source;        ///< What its record remembers, or else where it was read.
    GameRecord record;
    std::vector<ReviewedPosition> positions; ///< After 0, 1, 2, ... moves.
    Estimator estimator = Estimator::none;
    std::vector<TurningPoint> turning_points;

    /// Sets `turning_points` from the proofs and from these estimates, which may be empty.
    void find_turning_points(std::span<const MoveEstimate> estimates);

    /// The position after `count` moves.
    Game game_after(std::size_t count) const;

    /// The number of moves after which every position is proven for the same colour as the last.
    std::optional<std::size_t> proven_from() const;

    /// The turning points that are proven.
    std::vector<TurningPoint> thrown_wins() const;

    /// Whether the game's loser is the proven winner of its last position.
    bool was_lost_while_winning() const;
};

/// Millions of the solver's steps for each position of a game.
inline constexpr double usual_effort = 20;

/// Limits on the solver's steps.
struct ProofEffort {
    std::int64_t each = 0; ///< For one position. With 0 the solver is not run.
    std::int64_t total = std::numeric_limits<std::int64_t>::max(); ///< For the game.
};

/// Solves the positions of a valid game from the last one backwards. After three failures in a row,
/// earlier positions get a hundredth of the effort. Nothing is proven while a swap is still
/// possible, or in a variant that the solver does not know.
GameReview review_game(const GameRecord& record, ProofEffort effort);

/// Where a move is proven to lose and only estimated to have thrown a win away, solves its better
/// move. The turning point is then proven, is removed, or stays an estimate.
void check_better_moves(GameReview& review, ProofEffort effort);

/// A GTP engine that adds its advice to reviews. It keeps running from game to game, and after a
/// fault is started again for the next game.
class ReviewEngine {
public:
    /// Throws `UsageError` if the command names no program, and `Error` if it does not start.
    explicit ReviewEngine(const EngineOptions& options);

    /// The name that the engine reports, or else that of its program.
    const std::string& name() const { return name_; }

    /// Adds advice on each position, and calls `on_progress` after each. If the advice has win
    /// rates, they become the review's estimates. If the engine fails, the advice so far is kept
    /// and a description of the failure is returned.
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
/// with the better move at each turning point. `engine` names the source of the advice.
/// `source` is the game's `annotated_sgf`, whose comments come before those of the review.
std::string review_sgf(const GameReview& review, std::string_view engine,
                       std::string_view source = {});

/// A table with a row for each game. `has_advice` adds how often each side agreed with the engine.
/// If it `stands_alone`, its last column has the estimated turning points.
Table review_table(std::span<const GameReview> reviews, bool has_advice, bool stands_alone);

/// A table of each game's estimated turning points and last three proven ones. `engine` is its
/// name.
Table turning_points_table(std::span<const GameReview> reviews, std::string_view engine);

/// What made the estimates of these reviews, as in "our search". Empty if there are none.
std::string describe_estimators(std::span<const GameReview> reviews, std::string_view engine);

/// The keys `move`, `played`, `better`, `before`, `after` and `proven`.
nlohmann::ordered_json turning_point_json(const TurningPoint& point);

/// The reviews as a line of JSON, with every position.
std::string review_json(std::span<const GameReview> reviews, bool has_advice);

/// An SVG graph with a panel for each game: Black's chances move by move, what is proven, and the
/// turning points. `engine` is the name of the one that gave advice.
std::string review_graph(std::span<const GameReview> reviews, std::string_view engine);

/// A phrase such as "White resigned in a won position". Empty unless `was_lost_while_winning`.
std::string describe_needless_loss(const GameReview& review);

/// Whether a text holds a game that `review_sgf` wrote.
bool is_review_sgf(std::string_view text);

} // namespace hexarena
