// The `human` mode of Polygames, in which we type the human's moves. It has our board and cells.
// In its games with a pie rule, naming the first stone again is a side swap.

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

class PolygamesAgent final : public Agent {
public:
    using Agent::Agent;

    EngineIdentity identity() const override {
        return {.name = "Polygames", .dialect = "polygames"};
    }

    std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) override {
        prepare(rules, time);
        if (!rules.allows_swap() || has_pie_rule_) {
            return {};
        }
        return {in_quotes(spec().name) + " plays a game without the pie rule, so it can face a "
                                         "swap but never swaps, which is a disadvantage."};
    }

private:
    /// It loads its network, and then waits for the human's first move. Its manual mode, `m`, lets
    /// us enter a stone to see whether that may be swapped.
    void get_ready() override {
        Launch launch = next_launch();
        if (std::ranges::count(launch.arguments, "--human_first") == 0) {
            launch.arguments.emplace_back("--human_first");
        }
        start_process(launch);
        const int cells = await_prompt();
        if (cells != rules().size.cell_count()) {
            throw PlayerFault(Reason::protocol,
                              fmt::format("offers {} first moves, so its game is not Hex on {}",
                                          cells, to_string(rules().size)));
        }
        type("m");
        has_pie_rule_ = type("a1") == cells;
        type("u");
        machine_ = Seat::second;
    }

    /// Returns the number of legal moves that it lists.
    int await_prompt() {
        constexpr std::string_view heading = "Legal Actions:";
        Deadline deadline(spec().start_timeout);
        const auto text = process().read_until("Input action: ", deadline);
        if (!text) {
            throw PlayerFault(Reason::crash, process().ending() + " before asking for a move");
        }
        const std::size_t list = text->rfind(heading);
        if (list == text->npos) {
            throw PlayerFault(Reason::protocol, "refused what was typed");
        }
        return static_cast<int>(split_words(text->substr(list + heading.size())).size());
    }

    int type(const std::string& word) {
        Deadline deadline(spec().start_timeout);
        process().send(word + '\n', deadline);
        return await_prompt();
    }

    Choice ask(const Turn& turn) override {
        const SideSwapView view(turn.game);
        const std::vector<Cell> stones = view.stones();
        if (moves_known() > 0) {
            await_prompt();
        }
        const bool must_set_up =
            moves_known() == 0 || (view.moves.back().is_swap() && !has_pie_rule_);
        if (must_set_up) {
            set_up(turn.game, stones);
        }
        Deadline deadline = start_clock(turn.limit);
        process().send((must_set_up ? "c" : to_string(stones.back())) + '\n', deadline);
        if (!process().read_until("Performing action ", deadline)) {
            throw PlayerFault(Reason::crash, process().ending() + " before answering");
        }
        const std::string answer = process().answer(deadline);
        const Move move = stone_named(parse_cell(answer), answer, rules().size);
        const bool swaps = view.moves.size() == 1 && move == view.moves.front();
        return {swaps ? Move::swap() : view.in_game(move), deadline.last_wake()};
    }

    /// Enters the position in manual mode, and makes the machine the player to move. Where it may
    /// not swap, the pie is entered as already taken.
    void set_up(const Game& game, std::vector<Cell> stones) {
        if (moves_known() > 0) {
            type("m");
            type("r");
        }
        if (has_pie_rule_ && (game.was_swapped() || (stones.size() == 1 && !game.can_swap()))) {
            stones.insert(stones.begin(), stones.front());
        }
        for (const Cell cell : stones) {
            type(to_string(cell));
        }
        const Seat to_move = both_seats[stones.size() % 2];
        if (std::exchange(machine_, to_move) != to_move) {
            type("swap"); // In manual mode this exchanges the human and the machine.
        }
    }

    bool has_pie_rule_ = false;
    Seat machine_ = Seat::second;
};

} // namespace

extern const Protocol polygames_protocol{
    "polygames", {.longest_side = 26}, start_as<PolygamesAgent>};

} // namespace hexarena
