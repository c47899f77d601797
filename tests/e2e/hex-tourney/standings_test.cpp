// Champions after rulings, entries, withdrawals and changed settings.

#include <numeric>

#include "lib/base/core/random.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

/// Engines that resign in the second seat, so that every pair of games is split.
std::vector<std::string> splitting(const std::string& names) {
    std::vector<std::string> engines;
    for (const char name : names) {
        engines.push_back(fake({name}, "resigns=w"));
    }
    return engines;
}

/// The two records of a match that `winner` wins 2-0.
std::vector<std::string> sweep(char winner, char loser) {
    return {fmt::format("(;GM[11]SZ[5]PB[{}]PW[{}];B[a1];W[b2];B[c3];W[resign])\n", winner, loser),
            fmt::format("(;GM[11]SZ[5]PB[{}]PW[{}];B[a1];W[b2];B[resign])\n", loser, winner)};
}

std::string shuffled_sweeps(const std::vector<std::string>& matches, std::uint64_t seed) {
    std::vector<std::string> records;
    for (const std::string& match : matches) {
        std::ranges::copy(sweep(match[0], match[1]), std::back_inserter(records));
    }
    Random(seed).shuffle(records);
    return std::accumulate(records.begin(), records.end(), std::string());
}

void set_every_game_aside(const League& league) {
    league.must_run(
        fmt::format("set -e; for game in {{1..{}}}; do hex-tourney replay t.db $game; done",
                    league.games().size()));
}

TEST(Standings, AKnockoutMatchIsDecidedInPlayingOrder) {
    const League league(R"("format": "knockout", "games": 2, "playoffs": 1, "board": 5)",
                        splitting("ab"));
    EXPECT_THAT(league.play().out, HasSubstr("Joint champions"));
    EXPECT_THAT(champions_of(league), ElementsAre("a", "b"));
    league.must_run("hex-tourney overrule t.db 1 --winner b --reason x && "
                    "hex-tourney overrule t.db 4 --winner a --reason x");
    const auto status = status_of(league);
    EXPECT_THAT(champions_of(league), ElementsAre("b"));
    EXPECT_EQ(status["rounds"][0]["matches"][0]["wins"], json({0, 2}));
    EXPECT_EQ(status["rounds"][0]["matches"][0]["winner"], "b");
    EXPECT_EQ(status["ratings"]["games"], 4);
}

TEST(Standings, OneFileInAnyOrderTakesAKnockoutToItsEnd) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const League league(R"("format": "knockout", "playoffs": 0, "board": 5)",
                            splitting("abcd"));
        league.play();
        set_every_game_aside(league);
        EXPECT_THAT(champions_of(league), IsEmpty());
        EXPECT_THAT(league.run("hex-tourney status t.db").out,
                    AllOf(ContainsRegex("Final +3 +.winner of match 1. +.winner of match 2"),
                          Not(HasSubstr("Champion"))));
        league.write("rest.sgf", shuffled_sweeps({"ad", "cb", "ca"}, seed));
        EXPECT_THAT(league.must_run("hex-tourney enter t.db rest.sgf").err,
                    Not(HasSubstr("extra")));
        EXPECT_THAT(league.play().out, HasSubstr("Champion: c."));
        EXPECT_EQ(league.games().size(), 6U);
    }
}

TEST(Standings, AFinalThatWasEnteredTooEarlyMovesIntoItsRound) {
    const League league(R"("format": "knockout", "playoffs": 0, "board": 5)", splitting("abcd"));
    league.play();
    set_every_game_aside(league);
    league.write("final.sgf", shuffled_sweeps({"ca"}, 1));
    league.write("semis.sgf", shuffled_sweeps({"ad", "cb"}, 1));
    EXPECT_THAT(league.must_run("hex-tourney enter t.db final.sgf").err,
                HasSubstr("decides nothing"));
    EXPECT_THAT(league.must_run("hex-tourney enter t.db semis.sgf").err,
                HasSubstr("now counts as a scheduled game (Final)"));
    EXPECT_THAT(champions_of(league), ElementsAre("c"));
    EXPECT_EQ(league.games().size(), 6U);
}

TEST(Standings, OneFileTakesASwissToItsEndUnderNewPairingsOrTheOld) {
    for (const std::vector<std::string>& matches :
         {std::vector<std::string>{"ba", "cd", "cb", "ad"}, {"ba", "cd", "ca", "db"}}) {
        const League league(R"("format": "swiss", "board": 5)", splitting("abcd"));
        league.play();
        ASSERT_EQ(status_of(league)["rounds"][1]["matches"][0]["players"], json({"a", "c"}));
        set_every_game_aside(league);
        league.write("rest.sgf", shuffled_sweeps(matches, 1));
        EXPECT_THAT(league.must_run("hex-tourney enter t.db rest.sgf").err,
                    Not(HasSubstr("extra")));
        EXPECT_THAT(league.play().out, HasSubstr("Champion: c."));
        EXPECT_EQ(league.games().size(), 8U);
    }
}

TEST(Standings, FewerGamesTakeNoPointsFromEarlierSwissRounds) {
    const League league(R"("format": "swiss", "games": 6, "board": 5)", splitting("abc"));
    league.play();
    const auto before = status_of(league);
    ASSERT_THAT(league.play("--games 2 --accept-changes"), ExitsWith(0));
    EXPECT_EQ(status_of(league)["standings"], before["standings"]);
    EXPECT_EQ(column_of(before, "points"), (Column{{"a", 6}, {"b", 9}, {"c", 9}}));
}

TEST(Standings, TheRestOfAPairedSwissMatchGoesToTheOpponent) {
    const League league(R"("format": "swiss", "games": 4, "rounds": 1, "board": 5)",
                        {fake("a"), fake("b", "resigns=bw"), fake("c")});
    league.play();
    league.must_run(
        "hex-tourney replay t.db 3 && hex-tourney replay t.db 4 && hex-tourney withdraw t.db b");
    const auto status = status_of(league);
    EXPECT_EQ(column_of(status, "points"), (Column{{"a", 4}, {"b", 0}, {"c", 4}}));
    EXPECT_EQ(column_of(status, "forfeit_wins"), (Column{{"a", 2}, {"b", 0}, {"c", 0}}));
    EXPECT_EQ(status["ratings"]["games"], 2);
    EXPECT_EQ(status["rounds"][0]["byes"], json({"c"}));
    EXPECT_EQ(status["complete"], true);
}

TEST(Standings, TheTermsOfAWithdrawalCanBeChosenAndChanged) {
    const League league(R"("board": 5)", splitting("abc"));
    league.play();
    league.must_run("hex-tourney replay t.db 6");
    const auto points_after = [&](const std::string& flag) {
        league.must_run("hex-tourney withdraw t.db c " + flag);
        return column_of(status_of(league), "points");
    };
    EXPECT_EQ(points_after(""), (Column{{"a", 2}, {"b", 2}, {"c", 1}}));
    EXPECT_EQ(points_after("--forfeit"), (Column{{"a", 2}, {"b", 3}, {"c", 1}}));
    EXPECT_THAT(champions_of(league), ElementsAre("b"));
    EXPECT_EQ(points_after("--annul"), (Column{{"a", 1}, {"b", 1}, {"c", 0}}));
    EXPECT_THAT(champions_of(league), ElementsAre("a", "b"));
    EXPECT_EQ(status_of(league)["ratings"]["games"], 5);
    points_after("--undo");
    EXPECT_THAT(champions_of(league), IsEmpty());
    EXPECT_THAT(league.run("hex-tourney withdraw t.db c --forfeit --annul"), ExitsWith(2));
}

TEST(Standings, AForfeitThatIsEnteredScoresAndIsNotRated) {
    const League league(R"("board": 5)", splitting("ab"));
    league.play();
    league.write("absent.sgf", "(;GM[11]SZ[5]PB[b]PW[a]RE[W+F])");
    league.must_run("hex-tourney replay t.db 2 && hex-tourney enter t.db absent.sgf");
    const auto status = status_of(league);
    EXPECT_EQ(column_of(status, "points"), (Column{{"a", 2}, {"b", 0}}));
    EXPECT_EQ(column_of(status, "forfeit_wins"), (Column{{"a", 1}, {"b", 0}}));
    EXPECT_EQ(status["ratings"]["games"], 1);
    EXPECT_THAT(league.run("hex-rate table t.db").out,
                HasSubstr("1 game forfeited without a move"));
}

TEST(Standings, ForfeitsOutlastALowerNumberOfGames) {
    const League league(R"("board": 5, "games": 4)", splitting("ab"));
    league.play("--games 2");
    league.must_run("hex-tourney withdraw t.db b");
    league.play();
    league.must_run("hex-tourney withdraw t.db b --forfeit");
    league.play("--games 2");
    EXPECT_EQ(column_of(status_of(league), "points"), (Column{{"a", 3}, {"b", 1}}));
}

TEST(Standings, TheClosingTableOfAnSprtShowsItsCrashes) {
    const League league(R"("format": "sprt", "games": 36, "max_faults": 0, "board": 5)",
                        {fake("new", "fault=crash"), fake("old")});
    EXPECT_THAT(league.play().out,
                ContainsRegex("Faults +Time losses +Forfeits.*\nnew +36 +0 +0 +36 crash"));
}

// Events in which the most points do not make the champion. tests/model tries the rules at random.

std::string with_playouts(const std::string& name, int playouts) {
    return entry(name, fmt::format("hex-engine --seed {{seed}} --playouts {}", playouts));
}

/// The number that follows `label`.
double figure_after(const std::string& label, const std::string& text) {
    return std::stod(text.substr(text.find(label) + label.size()));
}

TEST(Champions, OfAnAdaptiveEventHaveTheHighestRating) {
    for (int seed = 1; seed <= 6; ++seed) {
        const League league(
            fmt::format(R"("format": "adaptive", "adaptive": {{"budget": 160}}, "board": 5,
                           "seed": {}, "concurrency": 1)",
                        seed),
            {with_playouts("weak2", 2), with_playouts("weak3", 3), with_playouts("weak4", 4),
             with_playouts("strong1", 300), with_playouts("strong2", 300),
             with_playouts("strong3", 300)});
        ASSERT_THAT(league.play(), ExitsWith(0));
        const json status = status_of(league);
        EXPECT_THAT(champions_of(league), AllOf(Not(IsEmpty()), Each(HasSubstr("strong"))));
        EXPECT_EQ(column_of(status, "rank")[status["ratings"]["players"][0]["name"]], 1);
    }
}

TEST(Champions, OfAGauntletAreAmongTwoOrMoreChallengers) {
    const std::vector engines{fake("meek", "resigns=bw"), fake("half", "resigns=w"),
                              fake("opponent")};
    const League lone(R"("format": "gauntlet", "board": 3)", engines);
    EXPECT_THAT(lone.play().out, Not(HasSubstr("Champion: ")));
    EXPECT_THAT(champions_of(lone), IsEmpty());

    const League two(R"("format": "gauntlet", "challengers": 2, "board": 5)",
                     {engines[0], level("greedy"), level("mcts")});
    ASSERT_THAT(two.play(), ExitsWith(0));
    EXPECT_EQ(column_of(status_of(two), "rank")["mcts"], 0);
    EXPECT_EQ(column_of(status_of(two), "rank").size(), 3U);
    EXPECT_THAT(champions_of(two), Not(Contains("mcts")));
}

TEST(Champions, DoNotWinOnPointsThatARivalCouldNeverPlayFor) {
    const std::string old = fake("old");
    const League league(R"("board": 7)", {old, fake("x", "resigns=bw"), fake("y", "resigns=bw")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.configure(R"("board": 7)", {old, level("greedy")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    const json status = status_of(league);
    EXPECT_EQ(column_of(status, "points")["old"], 4);
    EXPECT_EQ(column_of(status, "deciding_points")["old"], 0);
    EXPECT_THAT(champions_of(league), ElementsAre("greedy"));
}

TEST(Champions, AreNobodyWhenEveryoneHasWithdrawn) {
    for (const std::string terms : {"", "--forfeit", "--annul"}) {
        const League league(R"("board": 3)", {fake("a", "resigns=w"), fake("b", "resigns=w")});
        ASSERT_THAT(league.play(), ExitsWith(0));
        league.must_run(fmt::format(
            "hex-tourney withdraw t.db a {0} && hex-tourney withdraw t.db b {0}", terms));
        EXPECT_THAT(champions_of(league), IsEmpty()) << terms;
    }
}

TEST(Sprt, HasOneLeadThoughItPlayedPastItsVerdict) {
    const std::string settings =
        R"("format": "sprt", "board": 5, "games": 200, "sprt": {"elo0": 0, "elo1": )";
    const std::vector engines{with_playouts("new", 200), level("random")};
    const League league(settings + "1}", engines);
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.configure(settings + "150}", engines);
    ASSERT_THAT(league.play("--accept-changes"), ExitsWith(0));
    const std::string status = league.must_run("hex-tourney status t.db").out;
    const std::string rated = league.must_run("hex-rate sprt t.db").out;
    ASSERT_THAT(rated, HasSubstr("Played after the verdict"));
    EXPECT_EQ(figure_after("Lead: ", status), figure_after("over random is ", rated));
}

} // namespace
} // namespace hexarena::test
