// CodinGame's protocol: the last move and the whole board at each turn. Its cells and its swap are
// ours.

#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/agent.hpp"
#include "lib/engines/program.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

/// Gives a bot what the site's own runner does: `readline()` in JavaScript, and in C an output that
/// is flushed at each line.
void add_codingame_conveniences(std::vector<std::string>& command) {
    const std::filesystem::path program = command.front();
    if (program.filename() == "node" || program.filename() == "nodejs") {
        command.insert(command.begin() + 1,
                       {"--eval", std::string(embedded_script("codingame/prelude.cjs"))});
    } else if (const auto stdbuf = find_program("stdbuf", "/")) {
        command.insert(command.begin(), {*stdbuf, "-oL"});
    }
}

class CodinGameAgent final : public Agent {
public:
    using Agent::Agent;

private:
    Choice ask(const Turn& turn) override {
        const Game& game = turn.game;
        if (!is_running()) {
            Launch launch = next_launch();
            add_codingame_conveniences(launch.arguments);
            start_process(launch).hand_over(
                fmt::format("{} {}\n", rules().size.columns,
                            game.colour_to_move() == Colour::black ? "red" : "blue"));
        }
        std::string request = game.moves().empty()            ? "empty"
                              : game.moves().back().is_swap() ? "swap-pieces"
                                                              : to_string(game.moves().back());
        for (const std::string& row : rows_of(game.board(), "rb.")) {
            request += fmt::format("\n{}", fmt::join(row, " "));
        }
        const auto [answer, spent] = exchange(request + '\n', turn.limit);
        const std::string_view word = split_words(answer).front(); // A remark may follow.
        return {word == "swap-pieces" ? Move::swap()
                                      : stone_named(parse_cell(word), answer, rules().size),
                spent};
    }
};

} // namespace

extern const Protocol codingame_protocol{"codingame",
                                         {.openings = OpeningSupport::none,
                                          .swap = SwapSupport::always,
                                          .usual_side = 11,
                                          .longest_side = 26},
                                         start_as<CodinGameAgent>,
                                         {"swap-pieces|=readline()|(readline()"}};

} // namespace hexarena
