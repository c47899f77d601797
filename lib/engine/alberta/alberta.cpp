#include "lib/engine/alberta/alberta.hpp"

#include <fmt/format.h>

#include "lib/core/ascii.hpp"
#include "lib/engine/agent.hpp"
#include "lib/engine/side_swap_view.hpp"

namespace hexarena {
namespace {

class AlbertaAgent final : public Agent {
public:
    using Agent::Agent;

private:
    Choice ask(const Turn& turn) override {
        const SideSwapView view(turn.game);
        std::vector<Move> moves = view.moves;
        std::string request;
        if (!is_running()) {
            // Bots swap unasked. Where they may not, the same position is reached as a game in
            // which the bot opened and the swap has been used.
            const bool must_not_swap = moves.size() == 1 && !turn.game.can_swap();
            if (must_not_swap) {
                moves.push_back(Move::swap());
            }
            Launch launch = next_launch();
            launch.arguments.emplace_back(
                name_of(must_not_swap ? Colour::black : view.first_colour()));
            start_process(launch).hand_over(fmt::format("init_board {}\n", rules().size.columns));
        }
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
};

} // namespace

const Protocol alberta_protocol{
    "alberta", {.usual_side = 10, .longest_side = 26}, start_as<AlbertaAgent>};

} // namespace hexarena
