#pragma once

#include <optional>
#include <vector>

#include "lib/hex/move.hpp"
#include "lib/hex/side.hpp"
#include "lib/search/position.hpp"

namespace hexarena {

/// A game as a GTP controller plays it: colours in any order, moves taken back, and either swap.
/// Whatever is refused throws `Error` and changes nothing.
class FreeGame {
public:
    explicit FreeGame(const Rules& rules);

    const Rules& rules() const { return rules_; }
    const Board& board() const { return position_.board; }
    bool is_at_start() const { return turns_.empty(); }
    std::optional<Cell> last_stone() const;

    /// Keeps the moves, which must fit the board.
    void set_rules(const Rules& rules);

    /// The position in which `colour` would move now. Some controllers say `swap-pieces` for a
    /// side swap, so White's moving straight after a piece swap turns it into one.
    const Position& position_for(Colour colour);

    /// The stone that `colour` could swap now, were swapping allowed.
    std::optional<Cell> swappable_stone(Colour colour) const;

    /// `form` matters only for a swap.
    void play(Colour colour, Move move, SwapForm form = SwapForm::pieces);

    void undo();

private:
    struct Turn {
        Colour colour;
        Move move;
        SwapForm form;
    };

    void apply(const Turn& turn);
    void replay();

    Rules rules_;
    std::vector<Turn> turns_;
    Position position_;
};

} // namespace hexarena
