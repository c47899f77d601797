#include "lib/engines/entrants/check/endgames.hpp"

#include <algorithm>

#include "lib/base/core/random.hpp"

namespace hexarena {
namespace {

constexpr int core_side = 4;

/// Boards by rows. B and W are stones, and b and w the empty cells that win for that colour.
constexpr std::array<std::string_view, 4> endgame_cores{"WB.W.wb.BbwBW.WB", "WB.WBwb..bwBW.BW",
                                                        "WBB.W.wBWbbW.w.B", "WB.W.wbBbw.W.BWB"};

} // namespace

Endgame::Endgame(int side, std::uint64_t number) {
    Random random(number);
    const bool is_exchanged = number % 2 == 1;
    std::string core(endgame_cores[number / 2 % endgame_cores.size()]);
    if (random.below(2) == 1) {
        std::ranges::reverse(core);
    }
    const auto place_on_side = [&] {
        return 1 + static_cast<int>(random.below(side - core_side - 1));
    };
    const Cell corner{place_on_side(), place_on_side()};

    // A band of each colour joins the core to that colour's sides, so the rest does not matter.
    std::vector<Cell> rest;
    for (const Cell cell : Board({side, side}).empty_cells()) {
        const Cell in_core{cell.x - corner.x, cell.y - corner.y};
        const bool is_in_columns = in_core.x >= 0 && in_core.x < core_side;
        const bool is_in_rows = in_core.y >= 0 && in_core.y < core_side;
        if (is_in_columns && is_in_rows) {
            const auto [x, y] = is_exchanged ? reflected(in_core) : in_core;
            const char mark = core[y * core_side + x];
            const bool is_black = (mark == 'B' || mark == 'b') != is_exchanged;
            if (mark != '.') {
                auto& cells = mark == 'B' || mark == 'W' ? stones_ : winning_moves_;
                cells[is_black ? Colour::black : Colour::white].push_back(cell);
            }
        } else if (is_in_columns || is_in_rows) {
            stones_[is_in_columns ? Colour::black : Colour::white].push_back(cell);
        } else {
            rest.push_back(cell);
        }
    }
    random.shuffle(rest);
    for (std::size_t index = rest.size() % 2; index < rest.size(); ++index) {
        stones_[both_colours[index % 2]].push_back(rest[index]);
    }
}

Game Endgame::game(const Rules& rules, Colour mover, bool is_swapped) const {
    const std::vector<Cell>& black = stones_[Colour::black];
    const std::vector<Cell>& white = stones_[Colour::white];
    const SwapForm form = is_swapped ? SwapForm::sides : SwapForm::pieces;
    const auto stone = [form](Cell cell) { return Move::stone(translated(cell, form)); };

    Game game(rules);
    game.play(Move::stone(black.front()));
    if (is_swapped) {
        game.play(Move::swap());
    }
    game.play(stone(white.front()));
    if (mover == Colour::white) {
        game.play(Move::pass());
    }
    for (std::size_t index = 1; index < black.size(); ++index) {
        game.play(stone(stones_[mover][index]));
        game.play(stone(stones_[other(mover)][index]));
    }
    return game;
}

std::optional<Colour> Endgame::wins_for(Cell cell) const {
    for (const Colour colour : both_colours) {
        if (std::ranges::count(winning_moves_[colour], cell) > 0) {
            return colour;
        }
    }
    return std::nullopt;
}

} // namespace hexarena
