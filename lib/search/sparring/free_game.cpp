#include "lib/search/sparring/free_game.hpp"

#include <fmt/format.h>

#include "lib/base/core/error.hpp"

namespace hexarena {

FreeGame::FreeGame(const Rules& rules) : rules_(rules) {
    replay();
}

std::optional<Cell> FreeGame::last_stone() const {
    if (turns_.empty() || !turns_.back().move.is_stone()) {
        return std::nullopt;
    }
    return turns_.back().move.cell;
}

void FreeGame::set_rules(const Rules& rules) {
    rules_ = rules;
    replay();
}

const Position& FreeGame::position_for(Colour colour) {
    if (colour == Colour::white && turns_.size() == 2 && turns_.back().move.is_swap()) {
        turns_.back().form = SwapForm::sides;
        replay();
    }
    position_.to_move = colour;
    return position_;
}

std::optional<Cell> FreeGame::swappable_stone(Colour colour) const {
    const bool is_reply =
        turns_.size() == 1 && turns_.front().colour == Colour::black && colour == Colour::white;
    return is_reply ? last_stone() : std::nullopt;
}

void FreeGame::play(Colour colour, Move move, SwapForm form) {
    // Straight after a swap, `position_for` may change the board, which must be undone if the move
    // is refused.
    std::optional<FreeGame> before;
    if (turns_.size() == 2 && turns_.back().move.is_swap()) {
        before = *this;
    }
    // Most controllers cannot state the rules, so a swap that they send is taken to be allowed.
    const Rules with_swap{.size = rules_.size, .swap = true};
    const GameState state{with_swap, position_for(colour).board, colour,
                          swappable_stone(colour).has_value()};
    if (const auto violation = check_move_ignoring_end(state, move)) {
        if (before) {
            *this = *before;
        }
        throw Error(fmt::format("illegal move: {} {}", to_string(move), describe(*violation)));
    }
    apply(turns_.emplace_back(Turn{colour, move, form}));
}

void FreeGame::undo() {
    if (turns_.empty()) {
        throw Error("cannot undo");
    }
    turns_.pop_back();
    replay();
}

void FreeGame::apply(const Turn& turn) {
    if (turn.move.is_stone()) {
        position_.board.place(turn.move.cell, turn.colour);
    } else if (turn.move.is_swap() && turn.form == SwapForm::pieces) {
        position_.board = position_.board.swapped();
    }
}

void FreeGame::replay() {
    position_ = {.board = Board(rules_.size, rules_.variant.free_sides), .variant = rules_.variant};
    for (const Turn& turn : turns_) {
        apply(turn);
    }
}

} // namespace hexarena
