#include "lib/game/rules/legality.hpp"

namespace hexarena {

std::string_view describe(Violation violation) {
    switch (violation) {
    case Violation::game_over:
        return "comes after the end of the game";
    case Violation::off_board:
        return "is off the board";
    case Violation::occupied:
        return "is already occupied";
    case Violation::swap_is_off:
        return "is not allowed by these rules";
    case Violation::misplaced_swap:
        break;
    }
    return "is allowed only as the reply to the first stone";
}

std::optional<Violation> check_stone(const Board& board, Cell cell) {
    if (!board.size().contains(cell)) {
        return Violation::off_board;
    }
    return board.is_empty(cell) ? std::nullopt : std::optional(Violation::occupied);
}

bool is_out_of_stones(const GameState& state) {
    const auto& supply = state.rules.variant.stones;
    return supply && !state.board.winner() && state.board.stone_count(state.mover) >= *supply;
}

std::optional<Violation> check_move(const GameState& state, Move move) {
    if (state.board.winner() || is_out_of_stones(state)) {
        return Violation::game_over;
    }
    return check_move_ignoring_end(state, move);
}

std::optional<Violation> check_move_ignoring_end(const GameState& state, Move move) {
    if (move.is_stone()) {
        return check_stone(state.board, move.cell);
    }
    if (move.is_swap() && !state.rules.allows_swap()) {
        return Violation::swap_is_off;
    }
    if (move.is_swap() && !state.follows_first_stone) {
        return Violation::misplaced_swap;
    }
    return std::nullopt;
}

} // namespace hexarena
