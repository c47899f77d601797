#include "lib/game/rules/game.hpp"

#include <fmt/format.h>

#include "lib/base/core/error.hpp"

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

std::optional<bool> swap_decision(const Rules& rules, std::span<const Move> moves,
                                  int opening_length) {
    const bool had_choice = rules.allows_swap() && moves.size() > 1 && opening_length < 2;
    return had_choice ? std::optional(moves[1].is_swap()) : std::nullopt;
}

Game::Game(const Rules& rules) : rules_(rules), board_(rules.size, rules.variant.free_sides) {}

Game::Game(const Rules& rules, std::span<const Move> moves) : Game(rules) {
    moves_.reserve(moves.size());
    for (const Move move : moves) {
        play(move);
    }
}

void Game::play(Move move) {
    if (const auto violation = check(move)) {
        throw Error(fmt::format("move {}, {}, {}", moves_.size() + 1, to_string(move),
                                describe(*violation)));
    }
    if (move.is_stone()) {
        board_.place(move.cell, colour_to_move());
    } else if (move.is_swap()) {
        board_ = board_.swapped();
    }
    moves_.push_back(move);
}

std::optional<Seat> Game::winner() const {
    const auto colour = board_.winner();
    return colour ? std::optional(seat_of(*colour)) : std::nullopt;
}

std::optional<Violation> Game::check(Move move) const {
    return check_move(state(), move);
}

bool Game::is_out_of_stones() const {
    return hexarena::is_out_of_stones(state());
}

GameState Game::state() const {
    return {rules_, board_, colour_to_move(), moves_.size() == 1 && moves_.front().is_stone()};
}

} // namespace hexarena
