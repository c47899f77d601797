#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/engines/gtp/engine.hpp"

namespace hexarena {

/// An engine's opinion of a position, in our piece-swap form. Any part may be missing.
struct Advice {
    std::optional<Move> move;
    std::optional<double> win_rate; ///< The chance of the side to move, from 0 to 1.
    std::optional<Colour> winner;   ///< Set if the engine claims to have solved the position.
};

/// Asks an engine about positions, with the best analysis commands that it lists.
class Advisor {
public:
    /// `engine` must have been greeted, and must outlive the advisor. No answer may take longer
    /// than `timeout`.
    Advisor(Engine& engine, Seconds timeout);

    /// Call this before the positions of each game, which must then follow in the order of play.
    void start_game() { is_board_in_sync_ = false; }

    /// Asks about the position of `game`, which must not be over. With `solve`, an engine that has
    /// a solver is asked to use it. Throws `PlayerFault` if the engine fails or advises an illegal
    /// move.
    Advice advise(const Game& game, bool solve);

private:
    std::optional<std::string> try_command(const std::string& command);
    std::string require_command(const std::string& command);
    std::optional<Move> read_advised_move(std::string_view word, const Game& game) const;
    std::optional<Colour> read_winner(std::string_view word) const;
    std::optional<double> mohex_win_rate(std::string_view vertex);
    std::optional<Colour> benzene_winner(const std::string& colour);

    Engine& engine_;
    Seconds timeout_;
    bool is_board_in_sync_ = false;
    bool has_solver_limit_ = false;
    std::string last_mohex_values_;
};

} // namespace hexarena
