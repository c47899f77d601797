#pragma once

// The moves at which a game turned. Reviews, `losses` and the report's page all get them from
// `pick_turning_points`, whatever the source of the chances.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// What the solver has proven about a position.
struct PositionProof {
    std::optional<Colour> winner;
    std::optional<Cell> winning_move; ///< If the mover wins, and not with every move.
};

/// Estimates of the mover's chance with the best move, and with the one that was played.
struct MoveEstimate {
    std::optional<double> before;
    std::optional<double> after;
    std::optional<Move> better;
};

/// A move that took its player from a win to a loss.
struct TurningPoint {
    std::size_t number = 0; ///< Counted from 1.
    Move played;
    std::optional<Move> better; ///< Stored evaluations may name none.
    double before = 1;          ///< The mover's chance. Only a proof gives 1 or 0.
    double after = 0;
    bool is_proven = false;

    Colour colour() const { return both_colours[(number - 1) % 2]; }
    bool operator==(const TurningPoint&) const = default;
};

/// How many of a game's first moves cannot be turning points: those that were dictated, or made
/// while the swap rule or Beck's rule still applied.
std::size_t first_move_to_judge(const GameRecord& record);

inline constexpr std::size_t most_estimated_turning_points = 3;

/// Returns, in the order of the game, every proven turning point and the largest estimated ones.
/// The game must be valid. `proofs` has an entry for each position, and `estimates` for each move;
/// either may be empty. A proof replaces the estimate of its position.
std::vector<TurningPoint> pick_turning_points(const GameRecord& record,
                                              std::span<const PositionProof> proofs,
                                              std::span<const MoveEstimate> estimates);

/// The estimates that a game's stored evaluations give. Each compares two evaluations by the same
/// player, and takes a change only as far as it lasted.
std::vector<MoveEstimate> stored_estimates(const GameRecord& record);

/// The text for `GameRecord::turning_points`, which is never empty.
std::string turning_points_text(std::span<const TurningPoint> points);

/// What a valid game itself tells, without any search: the turning points that a review wrote into
/// it, as far as they fit its moves, or else those of its stored evaluations.
std::vector<TurningPoint> recorded_turning_points(const GameRecord& record);

} // namespace hexarena
