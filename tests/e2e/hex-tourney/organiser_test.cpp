#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

class Organiser : public testing::Test {
protected:
    void SetUp() override { ASSERT_THAT(league.play(), ExitsWith(0)); }

    League league{R"("board": 3, "restart": true)", {fake("ada"), fake("bo")}};
};

TEST_F(Organiser, ARulingChangesTheWinnerEverywhereAndKeepsTheOriginal) {
    const GameRecord before = league.games()[0];
    const std::string loser = before.players[other(before.result->winner)];
    EXPECT_THAT(league.run("hex-tourney overrule t.db 1 --winner " + loser), ExitsWith(2));
    EXPECT_THAT(league.run("hex-tourney overrule t.db 1 --winner nobody --reason x"), ExitsWith(2));
    EXPECT_THAT(league.run("hex-tourney overrule t.db 9 --winner ada --reason x"), ExitsWith(2));
    ASSERT_THAT(league.run("hex-tourney overrule t.db 1 --reason 'outside help' --winner " + loser),
                ExitsWith(0));

    const Ran exported =
        league.run("hex-record convert t.db --to sgf | hex-record convert - --to jsonl | head -1");
    const auto game = json::parse(exported.out);
    EXPECT_EQ(game[game["winner"].get<std::string>()], loser);
    EXPECT_EQ(game["reason"], "ruling");
    EXPECT_THAT(status_of(league)["events"][0]["text"].get<std::string>(),
                AllOf(HasSubstr("won by " + winner_of(before) + ", connection"),
                      HasSubstr("outside help")));
    league.run("hex-tourney overrule t.db 1 --winner none --reason annulled");
    EXPECT_EQ(status_of(league)["ratings"]["games"], 1);
}

TEST_F(Organiser, AReplayedGameKeepsItsNumberOpeningAndSeed) {
    const std::vector<std::string> before = essence_of(league.games());
    ASSERT_THAT(league.run("hex-tourney replay t.db 1"), ExitsWith(0));
    EXPECT_EQ(status_of(league)["games_left"], 1);
    EXPECT_THAT(league.play().err, HasSubstr("Game 1: ada - bo"));
    EXPECT_EQ(essence_of(league.games()), before);
}

TEST_F(Organiser, AGameFromElsewhereFillsAGapOrIsExtra) {
    league.run("hex-tourney replay t.db 2");
    league.write("x.sgf", "(;GM[11]SZ[3]PB[bo]PW[ada];B[b2];W[resign])");
    league.write("y.sgf", "(;GM[11]SZ[3]PB[bo]PW[ada];B[a1];W[b2];B[resign])");
    EXPECT_THAT(league.run("hex-tourney enter t.db x.sgf").err,
                HasSubstr("game 2 (bo - ada, won by bo"));
    EXPECT_THAT(league.run("hex-tourney enter t.db y.sgf").err, HasSubstr("as an extra game"));
    EXPECT_THAT(league.run("hex-tourney enter t.db y.sgf").err,
                HasSubstr("already stored, as game 3"));
    EXPECT_THAT(league.run("hex-tourney replay t.db 3").err, HasSubstr("not in the schedule"));
    EXPECT_THAT(league.play(), ExitsWith(0));
    const auto games = printed_json(league, "hex-tourney games t.db");
    ASSERT_EQ(games.size(), 3U);
    EXPECT_EQ(games[2]["winner"], "ada");
    EXPECT_EQ(league.games()[1].pair, "");
}

TEST_F(Organiser, RecordsThatDoNotFitAreAllRefused) {
    league.write("good.sgf", "(;GM[11]SZ[3]PB[bo]PW[ada];B[b2];W[resign])");
    for (const auto& [record, words] :
         {std::pair("SZ[3]PB[adda]PW[bo];B[a1];W[resign]", "did you mean \"ada\""),
          std::pair("SZ[5]PB[ada]PW[bo];B[a1];W[resign]", "3x3"),
          std::pair("SZ[3]PB[ada]PW[bo];B[a1]", "no winner"),
          std::pair("SZ[3]PB[ada]PW[bo]RE[B+];B[a1];W[a1]", "has errors")}) {
        league.write("bad.sgf", std::string("(;GM[11]") + record + ')');
        EXPECT_THAT(league.run("hex-tourney enter t.db good.sgf bad.sgf").err, HasSubstr(words));
    }
    EXPECT_EQ(league.games().size(), 2U);
}

TEST_F(Organiser, AWithdrawalCanBeUndone) {
    league.run("hex-tourney withdraw t.db bo");
    EXPECT_THAT(league.play("--games 4"), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 2U);
    EXPECT_THAT(league.run("hex-tourney status t.db").out, HasSubstr("bo (withdrawn)"));
    league.run("hex-tourney withdraw t.db bo --undo");
    league.play("--games 4");
    EXPECT_EQ(league.games().size(), 4U);
}

TEST(Human, SeesTheLastPositionAndTheResultBeforeTheNextGame) {
    const League league(R"("board": 1, "openings": "none")",
                        {R"({"name": "me", "human": true})", fake("bot")});
    EXPECT_THAT(
        league.run(League::command, "a1\n").err,
        ContainsRegex("Last move: a1\nGame 1: me - bot: me wins.*Game 2: bot .Black. - me.*Last "
                      "move: a1\nGame 2: bot - me: bot wins"));
}

TEST(Human, IsAskedAgainAfterASlipAndLosesNothingByLeaving) {
    const League league(R"("board": 3, "openings": "none")",
                        {R"({"name": "me", "human": true})", fake("bot")});
    const Ran ran = league.run(League::command, "what\nz9\nB2\nresign\n");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err,
                AllOf(HasSubstr("z9 is off the board"), HasSubstr("a cell, swap or resign?")));
    EXPECT_THAT(essence_of(league.games()), ElementsAre(MatchesRegex("me bot b2 .. bot")));
}

} // namespace hexarena::test
