// The protocol of the University of Alberta's AI club: commands such as `seto b3` and
// `make_move`. A cell's letter is its row, and the swap is a side swap.

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

class AlbertaAgent final : public Agent {
public:
    using Agent::Agent;

private:
    Choice ask(const Turn& turn) override {
        const bool must_not_swap = turn.game.moves().size() == 1 && !turn.game.can_swap();
        if (!must_not_swap || !swaps_unasked_) {
            const Choice choice = ask_for_move(turn, false);
            if (!must_not_swap || choice.move != Move::swap()) {
                return choice;
            }
            swaps_unasked_ = true;
            end_process();
        }
        return ask_for_move(turn, true);
    }

    /// The protocol cannot say that there is no swap. A bot that then swaps all the same is shown
    /// the position `as_if_swapped`: as a game in which it opened, and the swap has been used.
    Choice ask_for_move(const Turn& turn, bool as_if_swapped) {
        const SideSwapView view(turn.game);
        std::vector<Move> moves = view.moves;
        if (as_if_swapped) {
            moves.push_back(Move::swap());
        }
        if (!is_running()) {
            Launch launch = next_launch();
            launch.arguments.emplace_back(
                name_of(as_if_swapped ? Colour::black : view.first_colour()));
            start_process(launch).hand_over(fmt::format("init_board {}\n", rules().size.columns));
        }
        std::string request;
        for (std::size_t number = moves_known(); number < moves.size(); ++number) {
            const bool is_own = (moves.size() - number) % 2 == 0;
            request += moves[number].is_swap()
                           ? "swap\n"
                           : fmt::format("set{} {}\n", is_own ? 'y' : 'o',
                                         to_string(reflected(moves[number].cell)));
        }
        const auto [answer, spent] = exchange(request + "make_move\n", turn.limit);
        if (equals_ignoring_case(answer, "swap")) {
            return {Move::swap(), spent};
        }
        const Cell named = stone_named(parse_cell(answer), answer, rules().size).cell;
        return {view.in_game(Move::stone(reflected(named))), spent};
    }

    void tell_end(const Game& /*game*/) override {
        Deadline no_wait(Seconds(0));
        process().send("quit\n", no_wait);
    }

    bool swaps_unasked_ = false;
};

} // namespace

extern const Protocol alberta_protocol{
    "alberta",
    {.usual_side = 10, .longest_side = 26, .seconds_a_move = 150},
    start_as<AlbertaAgent>,
    {"seto&sety"}};

} // namespace hexarena
