#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/engines/agent.hpp"
#include "lib/engines/manchester/manchester.hpp"

namespace hexarena {
namespace {

std::string line_news(const std::vector<Move>& moves) {
    if (moves.empty()) {
        return "START;";
    }
    const Move last = moves.back();
    return last.is_swap() ? "SWAP;" : fmt::format("CHANGE;{},{}", last.cell.y, last.cell.x);
}

class ManchesterLineAgent final : public Agent {
public:
    using Agent::Agent;

private:
    Choice ask(const Turn& turn) override {
        const SideSwapView view(turn.game);
        if (!is_running()) {
            // It changes its colour by itself when it is told of a swap.
            const bool faces_swap = !view.moves.empty() && view.moves.back().is_swap();
            Launch launch = next_launch();
            launch.arguments.emplace_back(
                1, manchester_letter(faces_swap ? view.first_colour() : view.to_move));
            launch.arguments.push_back(std::to_string(rules().size.columns));
            start_process(launch);
        }
        const auto [answer, spent] =
            exchange(fmt::format("{};{};{};\n", line_news(view.moves), manchester_board(view.board),
                                 view.moves.size() + 1),
                     turn.limit);
        const auto cell = parse_row_and_column(answer);
        if (cell == Cell{-1, -1}) {
            return {Move::swap(), spent};
        }
        return {view.in_game(stone_named(cell, answer, rules().size)), spent};
    }
};

} // namespace

std::string manchester_board(const Board& board) {
    return fmt::to_string(fmt::join(rows_of(board, "RB0"), ","));
}

/// A line on standard input whenever it is to move, and a line in answer.
// The course's referee has the same words, and an EndState.
extern const Protocol manchester_line_protocol{
    "manchester-line",
    manchester_abilities,
    start_as<ManchesterLineAgent>,
    {"SWAP&CHANGE&!ocket&!EndState|SWAP&START&!ocket&!EndState|START&CHANGE&!ocket&!EndState|"
     R"("SWAP"&-1,-1&!ocket&!EndState|'SWAP'&-1,-1&!ocket&!EndState)",
     manchester_samples}};

} // namespace hexarena
