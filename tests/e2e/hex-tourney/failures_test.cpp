// Engines that cannot start or keep crashing, and `on_failure`.

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {

class BrokenEntrants : public testing::TestWithParam<std::string> {
protected:
    void configure(const std::string& policy) const {
        league.configure(R"("board": 5, "games": 4, "max_faults": 2, "format": ")" + GetParam() +
                             '"' + policy,
                         {level("greedy"), fake("crashy", "fault=exit"), fake("meek", "resigns=bw"),
                          entry("missing", "./no-such-program")});
    }

    static std::vector<std::string> best_unless_lone_challenger() {
        return GetParam() == "gauntlet" ? std::vector<std::string>()
                                        : std::vector<std::string>{"greedy"};
    }

    League league;
};

TEST_P(BrokenEntrants, ForfeitAndTheEventEnds) {
    configure(R"(, "on_failure": "forfeit")");
    ASSERT_THAT(league.play(), ExitsWith(0));
    const auto status = status_of(league);
    EXPECT_EQ(champions_of(league), best_unless_lone_challenger());
    EXPECT_EQ(column_of(status, "points")["missing"], 0);
    EXPECT_EQ(column_of(status, "forfeit_losses")["missing"] > 0, GetParam() != "adaptive");
    EXPECT_EQ(status["ratings"]["games"], league.games().size());
    EXPECT_THAT(status["ratings"].dump(), Not(HasSubstr("missing")));
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(status_of(league), status);
}

TEST_P(BrokenEntrants, AreAnnulledAndScoreForNobody) {
    configure(R"(, "on_failure": "annul")");
    ASSERT_THAT(league.play(), ExitsWith(0));
    const auto status = status_of(league);
    EXPECT_EQ(champions_of(league), best_unless_lone_challenger());
    EXPECT_THAT(column_of(status, "forfeit_wins"), Each(Pair(testing::_, 0)));
    EXPECT_EQ(column_of(status, "wins")["greedy"], column_of(status, "losses")["meek"]);
}

TEST_P(BrokenEntrants, AreWaitedForAndTheWaysOutAreNamed) {
    configure(R"(, "on_failure": "wait")");
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(1));
    const auto ways_out = AllOf(HasSubstr("games wait for \""), HasSubstr("--forfeit"),
                                HasSubstr("--annul"), HasSubstr("on_failure"));
    EXPECT_THAT(ran.err, ways_out);
    EXPECT_THAT(league.run("hex-tourney status t.db").out, ways_out);
    EXPECT_EQ(status_of(league)["complete"], false);
    EXPECT_THAT(champions_of(league), IsEmpty());
    league.must_run("hex-tourney withdraw t.db missing --forfeit && hex-tourney withdraw t.db "
                    "crashy --forfeit");
    EXPECT_THAT(league.play(), ExitsWith(0));
}

INSTANTIATE_TEST_SUITE_P(InEveryFormat, BrokenEntrants,
                         testing::Values("round-robin", "gauntlet", "swiss", "knockout",
                                         "adaptive"));

TEST(OnFailure, AnSprtWhoseEngineForfeitsEndsWithoutAVerdict) {
    const League league(R"("format": "sprt", "board": 5, "on_failure": "forfeit")",
                        {fake("new"), fake("old", "fault=stillborn")});
    const Ran ran = league.play();
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.out, HasSubstr("inconclusive, as an engine was withdrawn"));
    EXPECT_EQ(column_of(status_of(league), "forfeit_losses"), (Column{{"new", 0}, {"old", 2}}));
}

TEST(OnFailure, ByDefaultTheOthersPlayAndAMendedEngineCatchesUp) {
    const League league(R"("board": 3)", {fake("a"), fake("b"), fake("late", "fault=stillborn")});
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err,
                AllOf(HasSubstr("exited with status 7"), HasSubstr("2 against a, 2 against b")));
    EXPECT_EQ(league.games().size(), 2U);
    league.configure(R"("board": 3)", {fake("a"), fake("b"), fake("late")});
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 6U);
}

TEST(OnFailure, AProgramThatIsGoneAfterTheEndCostsItsEngineNothing) {
    const League league(R"("board": 3, "on_failure": "annul")",
                        {entry("a", "./engine"), fake("b")});
    league.must_run("cp \"$(command -v fake-engine)\" engine");
    league.play();
    const auto before = status_of(league);
    league.must_run("rm engine");
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(status_of(league), before);
}

TEST(OnFailure, AnEngineThatCannotStartForTwoSecondsLosesNothingAndOthersPlayMeanwhile) {
    const League league(R"("board": 3, "games": 20, "restart": true, "on_failure": "forfeit")",
                        {entry("flaky", "sh flaky.sh {seed}"), fake("a"), fake("b")});
    league.write(
        "flaky.sh",
        "[ ! -e down ] || exit 1\n[ -e tried ] || touch tried down\nexec fake-engine seed=$1\n");
    ASSERT_THAT(
        league.play_while(
            "await 'grep -q \"gets no games\" progress && grep -q \"^Game.*a - b\" progress'; "
            "sleep 2; rm down; wait $manager"),
        ExitsWith(0));
    EXPECT_EQ(league.games().size(), 60U);
    EXPECT_THAT(league.read("progress"), Not(HasSubstr("suspended")));
}

TEST(OnFailure, AnEngineThatStopsStartingForfeitsOnceItsAttemptsAreUsedUp) {
    const League league(
        R"("board": 3, "format": "knockout", "max_attempts": 2, "on_failure": "forfeit")",
        {entry("once", "sh -c 'mkdir been && exec fake-engine'"), fake("b")});
    EXPECT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(champions_of(league), ElementsAre("b"));
    EXPECT_THAT(league.games(), IsEmpty());
}

TEST(Outputs, TheLogAndTheReportReplaceNothingThatMatters) {
    const League league(R"("board": 3, "openings": "book.txt")",
                        {entry("a", "sh engine.sh"), fake("b")});
    league.write("book.txt", "a1\n");
    league.write("engine.sh", "exec fake-engine\n");
    league.play();
    league.must_run("cp t.db other.db; ln t.json hard.json; ln -s t.db link; md5sum *.* >sums");
    for (const std::string target : {"t.json", "hard.json", "t.db", "link", "t.db-wal", "other.db",
                                     "other.db-journal", "book.txt", "engine.sh"}) {
        for (const std::string flag : {"--log ", "--report "}) {
            const Ran ran = league.play(flag + target);
            EXPECT_THAT(ran, ExitsWith(2)) << flag << target;
            EXPECT_THAT(ran.err, ContainsRegex("cannot be the log or the report|holds a database"));
        }
    }
    EXPECT_THAT(league.play("--log both --report both"), ExitsWith(2));
    EXPECT_THAT(league.run("hex-rate report t.db -o other.db"), ExitsWith(2));
    EXPECT_THAT(league.run("hex-record convert t.db --to sgf -o other.db"), ExitsWith(2));
    EXPECT_THAT(league.run("md5sum --check sums"), ExitsWith(0));
}

} // namespace hexarena::test
