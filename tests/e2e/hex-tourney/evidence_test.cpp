// Openings that differ, repeats that count once, and tests that know when to stop.

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

/// Plays the same game whenever it has the same seat and opening.
std::string deterministic(const std::string& name, const std::string& options = "") {
    return entry(name, "fake-engine " + options, R"("restart": true)");
}

std::set<std::string> openings_in(const League& league) {
    std::set<std::string> openings;
    for (const GameRecord& game : league.games()) {
        openings.insert(to_string(std::span(game.moves).first(game.opening_length)));
    }
    return openings;
}

/// Returns what `status` says of the SPRT.
json expect_one_verdict_everywhere(const League& league) {
    const auto status = status_of(league);
    const auto replayed = printed_json(league, "hex-rate sprt t.db");
    for (const char* key : {"verdict", "lost_both", "split", "won_both", "copies"}) {
        EXPECT_EQ(replayed[key], status["sprt"][key]) << key;
    }
    EXPECT_EQ(printed_json(league, "hex-rate table t.db"), status["ratings"]);
    league.must_run("hex-rate report t.db -o report.html");
    // The page leaves out the advice that follows the verdict in a terminal.
    const std::string verdict = replayed["notes"][0];
    EXPECT_THAT(league.read("report.html"), HasSubstr(verdict.substr(0, verdict.find(". "))));
    return status["sprt"];
}

} // namespace

TEST(Openings, DefaultOnesAreSpreadOverThePairings) {
    const League league("", {fake("a"), fake("b"), fake("c"), fake("d"), fake("e"), fake("f")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(openings_in(league).size(), 15U);
}

TEST(Openings, GivenOnesKeepTheirOrderUnlessTheyAreToBeSpread) {
    const std::string book = R"("board": 5, "openings": ["a1", "b2", "c3"])";
    const League in_order(book, {fake("a"), fake("b"), fake("c")});
    in_order.play();
    EXPECT_THAT(openings_in(in_order), ElementsAre("a1"));
    const League spread(book + R"(, "spread_openings": true)", {fake("a"), fake("b"), fake("c")});
    spread.play();
    EXPECT_THAT(openings_in(spread), ElementsAre("a1", "b2", "c3"));
}

TEST(Openings, LongerOnesFollowTheFirstMovesSoThatNoGameRepeats) {
    const League league(R"("board": 5, "games": 200)",
                        {deterministic("a"), deterministic("b", "seed=2")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(openings_in(league).size(), 100U);
    EXPECT_EQ(status_of(league)["repeats"], 0);
}

TEST(Repeats, AnSprtOfCopiesStopsWithoutAVerdictAndSaysWhy) {
    const League league(R"("format": "sprt", "board": 5, "openings": "none")",
                        {deterministic("new"), deterministic("old", "fault=resign at=3")});
    const Ran ran = league.play();
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.out, HasSubstr("only repeat their games"));
    const auto sprt = expect_one_verdict_everywhere(league);
    EXPECT_EQ(sprt["verdict"], "inconclusive");
    EXPECT_EQ(sprt["won_both"], 1);
    EXPECT_GT(status_of(league)["ratings"]["players"][0]["se"], 100);
    EXPECT_THAT(league.run("hex-record convert t.db --to sgf | hex-rate sprt -").out,
                HasSubstr("only repeat their games"));
}

TEST(Repeats, ThoseOfEnginesThatVaryAllCount) {
    const League league(R"("format": "sprt", "games": 200, "board": 2, "openings": "none")",
                        {fake("a"), fake("b")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_GT(status_of(league)["repeats"], 150);
    EXPECT_EQ(status_of(league)["ratings"]["copies"], 0);
    EXPECT_EQ(expect_one_verdict_everywhere(league)["copies"], 0);
}

TEST(Sprt, AnAbandonedGameDoesNotBlockIt) {
    const League league(R"("format": "sprt", "board": 5, "restart": true, "max_attempts": 1)",
                        {entry("new", "sh new.sh {seed}"), fake("old", "resigns=bw")});
    league.write("new.sh",
                 "echo >>starts; [ $(wc -l <starts) != 4 ] && exec fake-engine seed=$1\n");
    const Ran ran = league.play();
    EXPECT_THAT(ran.err, HasSubstr("Game 3 is left unplayed"));
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(expect_one_verdict_everywhere(league)["verdict"], "H1");

    league.must_run("hex-tourney replay t.db 7");
    EXPECT_EQ(expect_one_verdict_everywhere(league)["won_both"], 2);
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(expect_one_verdict_everywhere(league)["verdict"], "H1");
}

TEST(DeadEnds, AnOpenEndedEventWhoseGamesTellNothingStops) {
    for (const std::string format : {"sprt", "adaptive"}) {
        const League league(R"("board": 7, "variant": "stones=4", "format": ")" + format + '"',
                            {level("greedy"), level("random")});
        const Ran ran = league.play();
        EXPECT_THAT(ran, ExitsWith(0));
        EXPECT_THAT(ran.out, HasSubstr("keep ending undecided"));
        EXPECT_EQ(status_of(league)["complete"], true);
    }
    const League league(
        R"("board": 4, "format": "adaptive", "openings": "none")",
        {deterministic("a"), deterministic("b", "seed=2"), deterministic("c", "seed=3")});
    EXPECT_THAT(league.play().out, HasSubstr("The precision cannot be reached"));
}

} // namespace hexarena::test
