#include "lib/sparring/sparring_player.hpp"

#include "lib/sparring/first_move.hpp"

namespace hexarena {

std::optional<Move> SparringPlayer::choose(FreeGame& game, Colour colour, SearchDeadline deadline) {
    const Rules& rules = game.rules();
    const Position& position = game.position_for(colour);
    if (position.board.winner()) {
        return std::nullopt;
    }
    if (rules.variant.stones && position.board.stone_count(colour) >= *rules.variant.stones) {
        return Move::pass();
    }
    if (game.is_at_start() && colour == Colour::black) {
        if (rules.variant.beck) {
            return Move::stone(weakest_opening(rules, random_));
        }
        if (rules.allows_swap() && level_ != Level::random) {
            return Move::stone(fair_opening(rules, random_));
        }
    }
    if (const auto stone = game.swappable_stone(colour);
        stone && rules.allows_swap() && is_strong_opening(*stone, rules) &&
        connecting_cells(position.board, colour).empty()) {
        return Move::swap();
    }
    return Move::stone(chooser_.choose(position, deadline, random_).cell);
}

} // namespace hexarena
