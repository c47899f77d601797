#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/engine/gtp/engine.hpp"

namespace hexarena {

/// What an engine makes of a position, in our piece-swap form. Any part may be missing.
struct Advice {
    std::optional<Move> move;
    std::optional<double> win_rate; ///< Of the side to move.
    std::optional<Colour> winner;   ///< The engine's claim to have solved it.
};

/// Asks an engine about positions, with the best analysis commands that it lists.
class Advisor {
public:
    /// `engine` has been greeted, and must outlive the advisor. No answer may take longer than
    /// `patience`.
    Advisor(Engine& engine, Seconds patience) : engine_(engine), patience_(patience) {}

    /// Comes before the positions of each game, which then follow in the order of play.
    void start_game() { is_in_step_ = false; }

    /// The game is not over. With `solve`, an engine that has a solver is asked to use it. Throws
    /// `PlayerFault`, also for a move that is not legal.
    Advice advise(const Game& game, bool solve);

private:
    std::optional<std::string> try_command(const std::string& command);
    std::string require_command(const std::string& command);
    std::optional<Move> read_advised_move(std::string_view word, const Game& game) const;
    std::optional<Colour> read_winner(std::string_view word) const;
    std::optional<double> mohex_win_rate(std::string_view vertex);
    std::optional<Colour> benzene_winner(const std::string& colour);

    Engine& engine_;
    Seconds patience_;
    bool is_in_step_ = false;
    bool has_solver_limit_ = false;
    std::string last_mohex_values_;
};

} // namespace hexarena
