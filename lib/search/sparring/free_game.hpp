#pragma once

#include <optional>
#include <vector>

#include "lib/game/rules/move.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// A game as a GTP controller plays it: colours may move in any order, moves may be taken back, and
/// both forms of swap are allowed. A refused call throws `Error` and changes nothing.
class FreeGame {
public:
    struct Turn {
        Colour colour;
        Move move;
        SwapForm form;
    };

    explicit FreeGame(const Rules& rules);

    const Rules& rules() const { return rules_; }
    const Board& board() const { return position_.board; }
    const std::vector<Turn>& turns() const { return turns_; }
    bool is_at_start() const { return turns_.empty(); }
    std::optional<Cell> last_stone() const;

    /// Changes the rules and keeps the moves, which must fit the board.
    void set_rules(const Rules& rules);

    /// The position in which `colour` would move now. Some controllers say `swap-pieces` for a side
    /// swap, so if White moves straight after a piece swap, that is changed into a side swap.
    const Position& position_for(Colour colour);

    /// The stone that `colour` could swap now, were swapping allowed.
    std::optional<Cell> swappable_stone(Colour colour) const;

    /// `form` matters only for a swap.
    void play(Colour colour, Move move, SwapForm form = SwapForm::pieces);

    void undo();

private:
    void apply(const Turn& turn);
    void replay();

    Rules rules_;
    std::vector<Turn> turns_;
    Position position_;
};

} // namespace hexarena
