#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

constexpr std::string_view reviewed_game =
    "(;GM[11]SZ[5]PB[ada]PW[bo]RE[B+R];B[c2];W[swap-pieces];B[a1];W[resign])";

/// An engine that answers by the patterns of a shell `case`, and otherwise with an empty success.
void write_scripted_engine(const Sandbox& sandbox, const std::string& cases) {
    sandbox.write("engine.sh", "while read -r line; do case $line in\n" + cases +
                                   "\n*) echo =;; esac; echo; done\n");
}

json advice_on_last_position(const Sandbox& sandbox, const std::string& flags = "") {
    sandbox.write("game.sgf", "(;GM[11]SZ[11];B[c2];W[swap-pieces];B[a1])");
    const Ran ran =
        sandbox.run("hex-analyze review game.sgf --effort 0 --format json --engine 'sh engine.sh " +
                    flags + "'");
    EXPECT_EQ(ran.status, 0) << ran.err;
    return json::parse(ran.out)["games"][0]["positions"][3]["engine"];
}

TEST(Review, AndLossesWriteTheSameOnAnyNumberOfThreads) {
    const Sandbox sandbox;
    sandbox.must_run(
        "hex-tourney run --engine 'a=hex-engine --level random --seed {seed}' --engine "
        "'b=hex-engine --level random --seed {seed}' --board 5 --games 8 --db t.db");
    for (const std::string command :
         {"review t.db --svg g.svg", "review t.db --game 2 --effort 0 --svg g.svg",
          "losses t.db --player a"}) {
        const auto output_with = [&](const std::string& threads) {
            return sandbox
                .must_run("hex-analyze " + command +
                          " --format json -o out.sgf --force --threads " + threads +
                          " && cat out.sgf g.svg")
                .out;
        };
        EXPECT_EQ(output_with("3"), output_with("1")) << command;
    }
}

TEST(Review, WritesATableValidSgfAndAGraph) {
    const Sandbox sandbox;
    sandbox.write("game.sgf", reviewed_game);
    const Ran ran =
        sandbox.run("hex-analyze review game.sgf --engine hex-engine -o out.sgf --svg g.svg");
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("White resigned in a won position"));
    EXPECT_THAT(sandbox.read("out.sgf"), HasSubstr("hex-engine would play swap next"));
    EXPECT_THAT(sandbox.read("g.svg"), HasSubstr("chance by hex-engine"));
    EXPECT_EQ(sandbox.run("hex-record validate --strict out.sgf").status, 0);
    EXPECT_EQ(sandbox.run("hex-record convert out.sgf --to jsonl").out,
              sandbox.run("hex-record convert game.sgf --to jsonl").out);
    EXPECT_EQ(sandbox.run("hex-analyze review game.sgf -o game.sgf").status, 2);
    EXPECT_EQ(sandbox.read("game.sgf"), reviewed_game);
}

TEST(Review, MarksAnEstimateAsOneInEveryOutput) {
    const Sandbox box;
    box.write("game.txt", "6x6 c4 d2 a1 b3 resign\n");
    const std::string review = "hex-analyze review game.txt --effort 0";
    const json points = json_from(box, review)["games"][0]["turning_points"];
    ASSERT_THAT(points, Not(IsEmpty()));
    EXPECT_EQ(points[0]["move"], 3);
    EXPECT_EQ(points[0]["played"], "a1");
    EXPECT_EQ(points[0]["proven"], false);
    EXPECT_LT(points[0]["before"], 1);
    const std::string better = points[0]["better"];
    EXPECT_THAT(box.must_run(review + " -o out.sgf --svg g.svg").out,
                ContainsRegex("3 +black +a1 +" + better + " +[0-9]+% +[0-9]+% +estimated"));
    EXPECT_THAT(box.must_run(review + " --format csv").out, HasSubstr("3.a1 (" + better));
    EXPECT_THAT(box.read("out.sgf"), AllOf(HasSubstr("B[a1]DO[]C[Estimated turning point"),
                                           HasSubstr("(;B[" + better + "]")));
    EXPECT_THAT(box.read("g.svg"), AllOf(HasSubstr("3.a1? Better " + better), HasSubstr("est. ")));
    box.must_run("hex-record validate --strict out.sgf");

    const json proven = json_from(box, "hex-analyze review game.txt")["games"][0];
    EXPECT_EQ(proven["turning_points"][0]["move"], 3);
    EXPECT_EQ(proven["turning_points"][0]["proven"], true);
    EXPECT_THAT(box.must_run(review + " --estimate 0").out,
                HasSubstr("Nothing is estimated in 1 game"));
}

TEST(Review, KeepsTheSourcesCommentsMarkupAndVariations) {
    const Sandbox sandbox;
    sandbox.write("game.sgf", "(;GM[11]SZ[5]US[ada]C[Final.];B[c2];W[swap-sides]C[Why?]"
                              "(;W[a2]C[Too far.]TR[a3];B[resign]C[Early.])(;W[c4]C[Better.]))");
    for (const std::string choice : {"", "--game 1"}) {
        sandbox.must_run("hex-analyze review game.sgf -o out.sgf " + choice);
        const std::string sgf = sandbox.read("out.sgf");
        EXPECT_THAT(sgf, AllOf(HasSubstr("US: ada"), HasSubstr("Final."), HasSubstr("C[Why?"),
                               HasSubstr("B[b1]C[Too far.\n\nEarly.\n\nWhite has a proven win"),
                               HasSubstr("TR[c1]"), HasSubstr("(;B[d3]C[Better.])")));
        EXPECT_EQ(sandbox.must_run("hex-analyze review out.sgf -o -").out, sgf);
        EXPECT_EQ(sandbox.must_run("hex-record convert out.sgf --to jsonl").out,
                  sandbox.must_run("hex-record convert game.sgf --to jsonl").out);
    }
}

TEST(Review, TranslatesBenzenesAnswersAfterItsSideSwap) {
    const Sandbox sandbox;
    write_scripted_engine(sandbox, R"(name) echo = MoHex;;
        list_commands) echo = reg_genmove mohex-values dfpn-solve-state;;
        reg_genmove*) echo = e7;;
        mohex-values) n=$((n + 1)); echo "= d2 0 e7 .750@$n f2 .1@3";;
        "dfpn-solve-state b") echo = black;;)");
    EXPECT_EQ(advice_on_last_position(sandbox),
              json({{"move", "g5"}, {"black_win_rate", 0.25}, {"winner", "white"}}));
}

TEST(Review, ReadsMoHexsValuesAsThousandthsOrAsProofs) {
    // White is to move.
    for (const auto& [value, blacks] :
         {std::pair{".87", 0.913}, {".1000", 0}, {"W", 0}, {"L", 1}}) {
        const Sandbox sandbox;
        write_scripted_engine(sandbox, R"(name) echo = MoHex;;
            list_commands) echo = reg_genmove mohex-values;;
            reg_genmove*) echo = e7;;
            mohex-values) n=$((n + 1)); echo "= e7 )" +
                                           std::string(value) + R"(@$n";;)");
        EXPECT_EQ(advice_on_last_position(sandbox)["black_win_rate"], blacks) << value;
    }
}

TEST(Review, HeedsWhoseWinRateKataHexReports) {
    for (const auto& [flags, blacks] :
         {std::pair{"-config gtp.cfg", 0.9},
          {"-config gtp.cfg -override-config reportAnalysisWinratesAs=WHITE", 0.1},
          {"-override-config a=1,reportAnalysisWinratesAs=SIDETOMOVE -config gtp.cfg", 0.1}}) {
        const Sandbox sandbox;
        sandbox.write("gtp.cfg", "# reportAnalysisWinratesAs = WHITE\r\n"
                                 "reportAnalysisWinratesAs = BLACK # a remark\r\n");
        write_scripted_engine(sandbox, R"(name) echo = KataHex;;
            list_commands) echo = kata-genmove_analyze;;
            kata-genmove_analyze*) echo =; echo info move e7 winrate 0.9; echo play e7;;)");
        EXPECT_EQ(advice_on_last_position(sandbox, flags)["black_win_rate"], blacks) << flags;
    }
}

TEST(Review, ReadsKataHexsLastAnalysis) {
    const Sandbox sandbox;
    write_scripted_engine(sandbox, R"(name) echo = KataHex;;
        list_commands) echo = kata-genmove_analyze;;
        kata-genmove_analyze*) echo =; echo info move e7 visits 1 winrate 0.5 order 0 pv e7
            echo info move e7 visits 9 winrate 0.9 order 0 pv e7 f6 info move f6 winrate 0.2 pv f6
            echo play e7;;)");
    EXPECT_EQ(advice_on_last_position(sandbox),
              json({{"move", "e7"}, {"black_win_rate", 0.1}, {"winner", nullptr}}));
}

TEST(Review, KeepsItsOwnFindingsWhenTheEngineFails) {
    const Sandbox sandbox;
    sandbox.write("game.sgf", reviewed_game);
    write_scripted_engine(sandbox, "genmove*) echo out of cheese >&2; exit 3;;");
    const Ran ran = sandbox.run("hex-analyze review game.sgf --engine 'sh engine.sh'");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr("out of cheese"));
    EXPECT_THAT(ran.out, HasSubstr("White resigned in a won position"));
    EXPECT_EQ(sandbox.run("hex-analyze review game.sgf --engine no-such-engine").status, 2);
}

TEST(Openings, CountsTheCommonestBoardAndSaysWhatItLeftOut) {
    const Sandbox sandbox;
    sandbox.write("games.txt", "5x5 b1 swap c3 resign\n5x5 d5 c3 resign\n7x7 d4\n");
    const Ran ran = sandbox.run("hex-analyze openings games.txt --format csv --show swaps "
                                "--min-games 2 --svg map.svg");
    EXPECT_THAT(ran.out, HasSubstr("b1,2,100.0%,0.0%,0.0%,65.8%,50.0%,50.0%"));
    EXPECT_THAT(ran.err, HasSubstr("Only 5x5 is counted, not 1 game"));
    EXPECT_THAT(sandbox.read("map.svg"), HasSubstr(">50</text>"));
    const json after = printed_json(sandbox, "hex-analyze openings games.txt --moves b1");
    EXPECT_EQ(after["moves"][0]["move"], "c3");
    EXPECT_EQ(after["moves"][0]["wins"]["count"], 2);
}

TEST(Openings, BookAndLossesCountWhatRatingsCount) {
    const Sandbox box;
    const std::string start = "(;GM[11]SZ[5]PB[ada]PW[bo]";
    box.write("g", start + "RE[B+R];B[a3];W[c3])" + start + "RE[W+R];B[a3];W[c3];B[a1])" + start +
                       "RE[B+T];B[a3])");
    for (const auto& [flags, games] :
         {std::pair("", 2), {"--keep-repeats", 8}, {"--keep-unplayed", 3}}) {
        const std::string sources = std::string(" g g g g ") + flags;
        EXPECT_EQ(printed_json(box, "hex-analyze openings" + sources)["games"], games);
        EXPECT_EQ(printed_json(box, "hex-analyze losses --player bo" + sources)["games"], games);
        EXPECT_EQ(box.run("hex-analyze book" + sources).status, games == 8 ? 0 : 1);
    }
    EXPECT_THAT(box.run("hex-analyze openings g g").out,
                HasSubstr("Left out: 1 game in which a player never moved, 3 games read twice."));
    for (int round = 1; round <= 4; ++round) {
        box.write("copy" + std::to_string(round),
                  start + "RO[" + std::to_string(round) + "]RE[B+R];B[a3];W[c3])");
    }
    EXPECT_EQ(printed_json(box, "hex-analyze openings copy*")["games"], 1);
}

TEST(Openings, LinesOfATallyAreDifferentGamesAndWholeRecordsAreNot) {
    const Sandbox box;
    box.write("tally", "7x7 d4 c3 1-0\n7x7 d4 c3 1-0\n7x7 d4 c3 1-0\n7x7 d4 c3 0-1\n");
    EXPECT_EQ(printed_json(box, "hex-analyze openings tally tally")["games"], 4);
    box.write("two", "5x5 c3 b2 d2 resign\n5x5 c3 b2 d3 a1 resign\n");
    box.must_run("cat two two two two >eight");
    EXPECT_EQ(printed_json(box, "hex-analyze openings eight")["games"], 2);
    EXPECT_THAT(box.run("hex-analyze book eight").err, HasSubstr("--keep-repeats"));
    box.write("unplayed", "(;GM[11]PB[ada]PW[bo]RE[B+R])");
    EXPECT_THAT(box.run("hex-analyze losses unplayed --player ada").err,
                HasSubstr("--keep-unplayed"));
}

TEST(Book, ComesFromSelfPlayAndAgainFromItsGames) {
    const Sandbox sandbox;
    const std::string standard = " --board 6 --depth 3 --count 3 --tolerance 0.25";
    const Ran ran =
        sandbox.run("hex-analyze book --engine 'hex-engine --level random --seed {seed}' "
                    "--keep games.sgf -o book.txt" +
                    standard);
    ASSERT_EQ(ran.status, 0) << ran.err;
    const std::string book = sandbox.read("book.txt");
    EXPECT_THAT(book, MatchesRegex("([a-f][1-6] [a-f][1-6] [a-f][1-6]\n){3}"));
    EXPECT_EQ(sandbox.run("hex-analyze book games.sgf" + standard).out, book);
}

TEST(Book, WritesNothingWhenNoOpeningIsBalanced) {
    const Sandbox sandbox;
    sandbox.write("book.txt", "a2 f6\n");
    const Ran ran =
        sandbox.run("hex-analyze book --engine hex-engine --board 4 --count 2 -o book.txt");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr("0 openings of depth 2"));
    EXPECT_EQ(sandbox.read("book.txt"), "a2 f6\n");
    EXPECT_EQ(sandbox.run("hex-analyze book").status, 2);
}

TEST(Losses, ProvenMistakesBecomeASuiteThatABetterEnginePasses) {
    const Sandbox box;
    box.must_run("hex-tourney run --engine 'weak=hex-engine --playouts 8 --seed {seed}' --engine "
                 "'good=hex-engine --playouts 300 --seed {seed}' --board 5 --games 30 --db t.db "
                 "--evaluations");
    const json losses = printed_json(box, "hex-analyze losses t.db --player WEAK -o suite.sgf");
    EXPECT_EQ(losses["games"], 30);
    EXPECT_EQ(losses["by"]["seat"][0]["score"]["of"], 15);
    EXPECT_THAT(losses["misjudgements"], Not(IsEmpty()));
    ASSERT_GE(losses["mistakes"].size(), 5U);
    for (const json& mistake : losses["mistakes"]) {
        const json solved =
            printed_json(box, "hex-analyze solve t.db --all --game " + mistake["game"].dump() +
                                  " --move " + std::to_string(mistake["move"].get<int>() - 1));
        EXPECT_EQ(solved["winning_moves"], mistake["winning_moves"]);
    }

    box.must_run("hex-record validate suite.sgf --strict");
    EXPECT_EQ(box.run("hex-analyze suite suite.sgf --engine 'hex-engine --level random'").status,
              1);
    const std::string better = " --engine 'hex-engine --playouts 5000' --min-score 0.8";
    EXPECT_EQ(box.run("hex-analyze suite suite.sgf" + better).status, 0);
}

TEST(Losses, StatesItsTimeAndKeepsEstimatesOutOfTheSuite) {
    const Sandbox box;
    box.write("game.sgf", "(;GM[11]SZ[6]PB[ada]PW[bo]RE[W+R];B[c4];W[d2];B[a1];W[c3])");
    const Ran ran = box.must_run(
        "hex-analyze losses game.sgf --player ada --effort 0 --time 5 -o suite.sgf --format json");
    EXPECT_THAT(ran.err, AllOf(HasSubstr("up to about 5 s"), HasSubstr("Wrote 0 positions")));
    const json losses = json::parse(ran.out);
    EXPECT_THAT(losses["mistakes"], IsEmpty());
    EXPECT_EQ(losses["estimated_mistakes"].at(0)["played"], "a1");
}

TEST(Losses, CountsFaultsAndLeavesOutWhatIsNoEvidence) {
    const Sandbox box;
    const std::string start = "(;GM[11]SZ[3]PB[ada]PW[bo]";
    const std::string timed_out = start + "RE[W+Time];B[b2];W[a1])";
    box.write("games.sgf", timed_out + timed_out + start + ";B[a1])(;GM[11]PB[x]PW[y];B[z99])");
    const Ran ran = box.run("hex-analyze losses games.sgf --player ada");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out, HasSubstr("Left out: 1 game read twice, 1 game undecided"));
    EXPECT_THAT(ran.out,
                HasSubstr("1 game to time and faults, and resigned or failed in 1 proven win"));
    EXPECT_THAT(box.run("hex-analyze losses games.sgf --player adda").err,
                HasSubstr(R"(did you mean "ada"?)"));
    EXPECT_EQ(box.run("hex-analyze losses games.sgf --player ada -o games.sgf").status, 2);
}

TEST(SuiteCommand, ReadsMarksInEitherFormOfSwapAndSetUpPuzzles) {
    const Sandbox box;
    box.write("suite.sgf", "(;GM[11]SZ[5];B[b1];W[swap-pieces];B[c3]TR[d2])"
                           "(;GM[11]SZ[5];B[b1];W[swap-sides];W[c3]TR[b4])"
                           "(;GM[11]SZ[5];B[b1];W[swap-sides]TR[b4])"
                           "(;GM[11]SZ[4]AB[b1][b2][d4]AW[b3]PL[B]TR[a3];B[a3];W[b4])"
                           "(;GM[11]SZ[5];B[b1]TR[b1])");
    const std::string command = "hex-analyze suite suite.sgf --engine 'hex-engine --playouts 99'";
    const json scored = printed_json(box, command);
    std::string marks;
    for (const json& position : scored["positions"]) {
        marks += position["winning_moves"].at(0).get<std::string>() + ' ';
        EXPECT_NE(position["verdict"], "fault");
    }
    EXPECT_EQ(marks, "d2 d2 d2 a3 ");
    EXPECT_THAT(box.run(command).err, HasSubstr(R"(game 5: the triangle "b1")"));
    const Ran crashing = box.run("hex-analyze suite suite.sgf --engine 'fake-engine fault=exit'");
    EXPECT_THAT(crashing.err, HasSubstr("position 4: fake-engine exited with status 3"));
    EXPECT_THAT(crashing.out, HasSubstr("Solved 0 of 4"));
}

} // namespace
} // namespace hexarena::test
