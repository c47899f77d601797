#include <iostream>

#include <gtest/gtest.h>

#include "formats/source/source_reader.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "lib/search/solver.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

/// Nothing if benzene runs out of time.
std::optional<Colour> winner_by_benzene(Engine& mohex, const Game& game) {
    mohex.prepare(game.rules(), {});
    mohex.catch_up(game);
    Deadline deadline(Seconds(120));
    const char mover = gtp_letter(mohex.translate(game.colour_to_move()));
    const std::string answer =
        mohex.client().ask(std::string("dfpn-solve-state ") + mover, deadline).text;
    for (const Colour colour : both_colours) {
        if (answer == name_of(colour)) {
            return mohex.translate(colour);
        }
    }
    return std::nullopt;
}

TEST(Benzene, AgreesWithTheSolverOnLatePositionsOfRealGames) {
    const auto shared = path_from_environment("HEXARENA_SHARED");
    const auto program = path_from_environment("HEXARENA_MOHEX");
    if (!shared || !program) {
        GTEST_SKIP() << "HEXARENA_SHARED or HEXARENA_MOHEX is not set";
    }
    std::vector<GameRecord> games;
    SourceReader({.sources = {*shared / "corpus/little-golem"},
                  .selection = {.least_moves = 50, .unique = true}},
                 [](const Diagnostic&) {})
        .read([&](const SourceGame& game) { games.push_back(game.record); });
    const Sandbox sandbox;
    Engine mohex({.launch = {{*program, "--use-logfile=false"}, sandbox.path()},
                  .setup = {"param_dfpn timelimit 5"}},
                 1);
    constexpr int wanted = 250;
    int compared = 0;
    int searched = 0;
    for (std::size_t index = 0; index < games.size() && compared < wanted; index += 3) {
        const GameRecord& record = games[index];
        const Game game(record.rules,
                        std::span(record.moves).first(record.moves.size() - 1 - index / 3 % 10));
        Budget budget{.most_work = 2'000'000};
        const auto ours = HexSolver(game.board()).solve(game.colour_to_move(), budget).winner;
        if (const auto theirs = ours ? winner_by_benzene(mohex, game) : std::nullopt) {
            EXPECT_EQ(ours, theirs)
                << to_string(record.rules.size) << ' ' << to_string(game.moves());
            ++compared;
            searched += budget.positions > 1 ? 1 : 0;
        }
    }
    EXPECT_EQ(compared, wanted);
    std::cout << compared << " positions compared, of which " << searched << " needed a search\n";
}

} // namespace
} // namespace hexarena::test
