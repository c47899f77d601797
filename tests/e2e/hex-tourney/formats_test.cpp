#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

TEST(Run, FlagsAloneGiveACrosstableAndAnEloTableAndResume) {
    const Sandbox box;
    const std::string command =
        "hex-tourney run --engine 'weak=hex-engine --level random' "
        "--engine 'strong=hex-engine --level greedy' --board 7 --games 4 --time 60+0.5";
    const Ran ran = box.run(command);
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.out, ContainsRegex("strong +\\. +4-0\n.*Elo.*\n +1 +strong"));
    EXPECT_THAT(ran.out, Not(ContainsRegex("inf|nan")));
    EXPECT_THAT(box.run(command).err, HasSubstr("0 to play"));
    EXPECT_THAT(box.run(command + " --no-swap").err, HasSubstr("4 to play"));
}

TEST(Run, APairSharesItsOpeningWithTheSeatsExchanged) {
    const League league(R"("board": 5, "games": 4, "openings": "book.txt", "concurrency": 2)",
                        {fake("a"), fake("b")});
    league.write("book.txt", "a2 c3\ne4 swap b2\n");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(essence_of(league.games()),
                ElementsAre(StartsWith("a b a2 c3 "), StartsWith("b a a2 c3 "),
                            StartsWith("a b e4 swap b2 "), StartsWith("b a e4 swap b2 ")));
}

TEST(Run, TheSmallestAndLargestBoardsWork) {
    for (const std::string board : {"1", "\"1x5\"", "63"}) {
        const League league("\"board\": " + board,
                            {level("random"), entry("other", "hex-engine --level random")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
    }
}

TEST(Run, WarnsWhenGamesRepeat) {
    const League league(R"("board": 4, "games": 10, "openings": "none", "restart": true)",
                        {entry("a", "fake-engine"), entry("b", "fake-engine seed=2")});
    const Ran ran = league.play();
    EXPECT_THAT(ran.err, HasSubstr("games are repeating"));
    EXPECT_THAT(ran.out, HasSubstr("8 of 10 games repeated"));
}

TEST(Run, OnATerminalABarShowsTheTimeRemaining) {
    const League league(R"("board": 4, "games": 12)", {fake("a", "sleep=0.02"), fake("b")});
    const Ran ran =
        league.run(std::string("TERM=xterm script -qec '") + League::command + "' /dev/null");
    EXPECT_THAT(ran.out, ContainsRegex("\\[#+-*\\] [0-9]+/12 games, [0-9]+:[0-9]+ left"));
    EXPECT_THAT(ran.out, Not(HasSubstr("Game 1:")));
}

TEST(Run, NamesNeverReachATerminalRaw) {
    const League league(R"("board": 3, "name": "\u001b[2J")",
                        {fake("a\\u001b]0;x\\u0007"), fake("b", "fault=exit")});
    const Ran ran =
        league.run(League::command +
                   std::string("; for c in status games faults; do hex-tourney $c t.db; done"));
    EXPECT_THAT(ran.out, HasSubstr("a\\x1b]0;x\\x07"));
    EXPECT_EQ((ran.out + ran.err).find_first_of("\x1b\x07"), std::string::npos);
}

TEST(Run, KeepsAProtocolLogAndALiveReport) {
    const League league(R"("board": 4, "games": 100000, "log": "log", "report": "live.html")",
                        {fake("ada", "sleep=0.01"), fake("bo")});
    EXPECT_THAT(
        league.play_while("await 'grep -qs ada live.html'; kill -INT $manager; wait $manager"),
        ExitsWith(130));
    EXPECT_EQ(count_of(league.read("log"), "# Game "), std::ssize(league.games()));
    EXPECT_THAT(league.read("log"), HasSubstr("ada > genmove b"));
    EXPECT_THAT(league.read("live.html"), HasSubstr("</html>"));
}

TEST(Formats, SprtRunsToAVerdictAndStaysThere) {
    const League league(
        R"("format": "sprt", "sprt": {"elo0": 0, "elo1": 50}, "board": 5, "concurrency": 2)",
        {level("greedy"), level("random")});
    const Ran ran = league.play();
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.err, HasSubstr("(-2.94, 2.94)"));
    EXPECT_THAT(ran.out, HasSubstr("H1 accepted"));
    const auto sprt = status_of(league)["sprt"];
    const std::size_t games = league.games().size();
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), games);
    EXPECT_NEAR(printed_json(league, "hex-rate sprt t.db")["llr"].get<double>(),
                sprt["llr"].get<double>(), 1e-3);
}

TEST(Formats, SprtIsInconclusiveAtItsCap) {
    const League league(R"("format": "sprt", "games": 10, "board": 4)", {fake("a"), fake("b")});
    EXPECT_THAT(league.play().out, HasSubstr("inconclusive at the cap"));
    EXPECT_EQ(league.games().size(), 10U);
}

TEST(Formats, EachCrownsTheStrongest) {
    for (const std::string format :
         {R"("gauntlet", "games": 4)", R"("swiss", "games": 4)", R"("knockout", "games": 5)",
          R"("adaptive", "adaptive": {"budget": 40})", R"("round-robin", "playoffs": 2)"}) {
        const League league(R"("board": 7, "concurrency": 2, "format": )" + format,
                            {level("greedy"), fake("a"), fake("b"), fake("c"), fake("d")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        const auto status = status_of(league);
        EXPECT_EQ(status["standings"][0]["name"], "greedy") << format;
        EXPECT_EQ(status["games_left"], 0) << format;
    }
}

TEST(Formats, VariantsArePlayedThroughTheExtension) {
    for (const std::string variant : {"beck", "free-sides", "beck free-sides stones=30"}) {
        const League league(R"("board": 5, "games": 4, "variant": ")" + variant + '"',
                            {level("greedy"), level("random")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
        EXPECT_THAT(league.run("hex-record convert t.db --to sgf | hex-record validate -"),
                    ExitsWith(0));
    }
}

TEST(Formats, UndecidedGamesAreCountedApartAndNeverRated) {
    const League league(R"("board": 7, "variant": "stones=4")", {level("greedy"), level("random")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    const auto status = status_of(league);
    EXPECT_EQ(status["undecided"], 2);
    EXPECT_EQ(status["ratings"]["games"], 0);
}

TEST(Formats, ProofEndsGamesEarlyAndIsRecorded) {
    const League league(R"("board": 7, "games": 4, "adjudicate": "proof")",
                        {level("greedy"), level("mcts")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::adjudication)));
    EXPECT_TRUE(stored_conditions(league).rules.adjudicate);
}

// The fixed budget proves this opening at once, whereas a share has no time until an engine moves.
TEST(Formats, TheSolversShareOfTimeReachesTheGamesAndIsStored) {
    for (const double share : {0.0, 1.0}) {
        const League league(R"("board": 3, "swap": false, "games": 2, "openings": ["b2"],)"
                            R"("adjudicate": "proof", "solver_share": )" +
                                std::to_string(share),
                            {fake("a", "sleep=0.05"), fake("b", "sleep=0.05")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        EXPECT_THAT(league.games(), Each(EndsBy(Reason::adjudication)));
        EXPECT_EQ(league.games().at(0).moves.size() > 1, share > 0);
        EXPECT_EQ(stored_conditions(league).rules.solver_share, share);
    }
}

} // namespace hexarena::test
