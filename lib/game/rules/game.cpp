#include "lib/game/rules/game.hpp"

#include <fmt/format.h>

#include "lib/base/core/error.hpp"

namespace hexarena {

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
