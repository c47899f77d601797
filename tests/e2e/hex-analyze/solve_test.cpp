#include <iostream>

#include "formats/source/source_reader.hpp"
#include "lib/base/os/file.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"
#include "lib/engines/gtp/engine.hpp"
#include "lib/search/solver.hpp"
#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

json solved(const Sandbox& sandbox, const std::string& arguments) {
    return json_from(sandbox, "hex-analyze solve " + arguments);
}

TEST(Solve, GivesTheWinnerAndEveryWinningMove) {
    const Sandbox sandbox;
    const json all = solved(sandbox, "--board 4 --all --svg map.svg");
    EXPECT_EQ(all["winner"], "black");
    EXPECT_EQ(all["winning_moves"], json({"d1", "c2", "b3", "a4"}));
    EXPECT_THAT(sandbox.read("map.svg"), HasSubstr("Black to move: Black wins."));
    EXPECT_EQ(solved(sandbox, "--board 4 --moves 'c2, SWAP'")["winner"], "white");
    EXPECT_EQ(solved(sandbox, "--board 4 --moves c2 --all")["winning_moves"], json::array());
    EXPECT_EQ(solved(sandbox, "--board 2 --to-move white --all")["winning_moves"],
              json({"b1", "a2"}));
    EXPECT_THAT(sandbox.run("hex-analyze solve --board 1 --moves a1").out,
                HasSubstr("Black has won"));
}

TEST(Solve, TakesAPositionFromAnySource) {
    const Sandbox sandbox;
    sandbox.write("two.sgf", "(;GM[11]SZ[4];B[a1];W[c2])(;GM[11]SZ[3]AB[a1]AW[c3]PL[W];W[b2])");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 1 --move 0")["winner"], "black");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 1 --move 0 --moves b1")["winner"], "white");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 2")["winner"], "white");
    EXPECT_EQ(solved(sandbox, "two.sgf --game 2")["to_move"], "black");
    EXPECT_EQ(solved(sandbox, "'https://hexworld.org/board/#5,c3:s'")["winner"], "white");
}

TEST(Solve, SaysUnknownAndWhy) {
    const Sandbox sandbox;
    const json hurried = solved(sandbox, "--board 19 --time 0.1 --all");
    EXPECT_EQ(hurried["winner"], "unknown");
    EXPECT_EQ(hurried["limit"], "time");
    EXPECT_EQ(hurried["unknown_moves"].size(), 361);
    EXPECT_EQ(solved(sandbox, "--board 10 --memory 1")["limit"], "memory");
}

TEST(Solve, PrintsTheSameOnAnyNumberOfThreads) {
    const Sandbox sandbox;
    for (const std::string position : {"--board 5 --all", "--board 6 --moves a3"}) {
        EXPECT_EQ(solved(sandbox, position + " --threads 3"),
                  solved(sandbox, position + " --threads 1"));
    }
}

TEST(Solve, NamesWhatIsWrong) {
    const Sandbox sandbox;
    sandbox.write("free.sgf", "(;GM[11]SZ[3]RU[free-sides];B[a1])");
    for (const auto& [arguments, status, words] :
         std::vector<std::tuple<std::string, int, std::string>>{
             {"", 2, "--board"},
             {"--board 3 --moves 'a1 a1'", 2, "move 2, a1, is already occupied"},
             {"--board 3 --moves 'a1 d1'", 2, "off the board"},
             {"--board 3 --moves 'a1 b1 swap'", 2, "only as the reply"},
             {"--board 3 --moves 'a1 zz'", 2, "move 2"},
             {"--board 3 --move 1", 2, "--moves"},
             {"--board 3 --time nan", 2, "not a number"},
             {"--board 3 --threads 0", 2, "--threads"},
             {"--board 20", 1, "400 empty cells"},
             {"free.sgf", 1, "free-sides"},
             {"free.sgf --svg free.sgf", 2, "free.sgf"}}) {
        const Ran ran = sandbox.run("hex-analyze solve " + arguments);
        EXPECT_EQ(ran.status, status) << arguments;
        EXPECT_THAT(ran.err, HasSubstr(words));
    }
}

TEST(Solve, ReproducesTheReferenceOpenings) {
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    const json reference = json::parse(read_file(*shared / "reference/winning-openings.json"));
    for (const std::string side : {"2", "3", "4", "5", "6"}) {
        EXPECT_EQ(solved(Sandbox(), "--all --board " + side)["winning_moves"], reference[side]);
    }
}

TEST(Solve, TheExampleComputesTheClassicalResults) {
    const Ran ran =
        Sandbox().run(shell_word(source_dir() / "examples/classical-results.sh") + " 5");
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.out, EndsWith(R"(5x5
  From the empty board (Nash):     black wins
  After the acute corner (Beck):   white wins
  With the swap rule:              white wins, by swapping 13 openings and playing on after 12
)"));
}

TEST(HexEngine, AnswersPipelinedCommandsAndNothingElse) {
    const Ran ran =
        Sandbox().run("hex-engine --level random --swap",
                      "1 name\r\n# interrupt\nboardsize 3\nplay b b2\ngenmove w\nquit\nname\n");
    EXPECT_EQ(ran.out, "=1 hex-engine\n\n= \n\n= \n\n= swap-pieces\n\n= \n\n");
    EXPECT_EQ(ran.err, "");
    EXPECT_EQ(Sandbox().run("hex-engine", "protocol_version").out, "= 2\n\n");
    EXPECT_EQ(Sandbox().run("hex-engine --level greedy --playouts 5").status, 2);
}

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
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    PATH_OR_SKIP(program, "HEXARENA_MOHEX");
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
