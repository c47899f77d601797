#include <set>

#include "tests/e2e/protocols/check_report.hpp"

namespace hexarena::test {
namespace {

/// A shell command that waits for a condition, up to a minute.
std::string awaiting(const std::string& condition) {
    return "until " + condition + " || ((SECONDS > 60)); do sleep 0.02; done";
}

/// Each of these entrants answers only once all have started.
std::vector<std::string> entrants_that_meet(const League& league) {
    league.write("meet.sh", "touch started-$1\nuntil [ -e started-a -a -e started-b ]; do sleep "
                            "0.02; done\nexec fake-engine\n");
    return {entry("a", "sh meet.sh a"), entry("b", "sh meet.sh b")};
}

} // namespace

TEST(Check, PlaysWholeGamesInBothSeatsWithAndWithoutASwap) {
    const auto report = check_of("--board 7 hex-engine --playouts 2000");
    EXPECT_EQ(report["ready"], true);
    std::set<std::pair<std::string, bool>> kinds;
    for (const json& game : report["games"]) {
        kinds.emplace(game["seat"], game["swapped"]);
        EXPECT_EQ(game["reason"], "connection");
    }
    EXPECT_EQ(kinds.size(), 4U);
}

TEST(Check, FindsAFaultLateInAGame) {
    EXPECT_THAT(faults_in(check_of("fake-engine fault=exit at=15")),
                HasSubstr("exited with status 3"));
}

TEST(Check, HoldsAnEngineToTheGivenClock) {
    const auto report = check_of("--board 7 --time 0.3 fake-engine sleep=0.1");
    EXPECT_EQ(report["games"][0]["reason"], "time");
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr(R"(raise "time")"));
}

TEST(Check, NoticesAnEngineThatPlaysForTheWrongSides) {
    EXPECT_THAT(faults_in(check_of(fake_command("gtp_dialects.py wrong-sides"))),
                HasSubstr("plays for the wrong sides:"));
}

TEST(Check, NamesTheDialectThatWouldMendAnEngine) {
    const auto report = check_of(fake_command("gtp_dialects.py secretive"));
    EXPECT_THAT(faults_in(report), HasSubstr("wrong sides after its opponent has swapped"));
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr(R"(set "dialect": "openspiel")"));
}

TEST(Check, DoesNotAccuseEnginesThatAreOnlyWeak) {
    for (int seed = 1; seed <= 10; ++seed) {
        EXPECT_EQ(faults_in(check_of(
                      fmt::format("--board {} fake-engine swaps=swap seed={}", seed + 1, seed))),
                  "[]");
    }
}

TEST(Check, DoesNotAccuseAnAgentThatFillsTheBoardRowByRow) {
    const Sandbox box;
    box.write("vienna.py", "def agent(board, action_set):\n    return action_set[0]\n");
    box.write("own.py", "def choose_move(position):\n"
                        "    return 'swap' if position.can_swap else position.empty_cells[0]\n");
    box.write("line.py", R"(
import sys
for line in sys.stdin:
    _, _, board, turn, _ = line.split(";")
    print("-1,-1" if turn == "2" else "%d,%d" % divmod(board.index("0"), int(sys.argv[2]) + 1))
)");
    for (const std::string agent :
         {"vienna vienna.py", "python own.py", "manchester-line python3 line.py"}) {
        for (const int side : {7, 11}) {
            const auto arguments = fmt::format("--board {} --protocol {}", side, agent);
            EXPECT_EQ(faults_in(check_of(arguments, box)), "[]") << arguments;
        }
    }
}

TEST(Check, ApprovesTheDialectsThatItDetects) {
    for (const std::string dialect : {"morat", "openspiel", "hexgui"}) {
        const auto report = check_of(fake_command("gtp_dialects.py " + dialect));
        EXPECT_EQ(faults_in(report), "[]");
        EXPECT_EQ(report["dialect"], dialect);
    }
}

TEST(Check, SuggestsAProtocolForAProgramThatDoesNotSpeakGtp) {
    const auto report = check_of(fake_command("codingame_bot.py"));
    EXPECT_THAT(report["mend"].get<std::string>(), HasSubstr("--protocol"));
}

TEST(Check, ListsTheProblemsOfEveryEntrantOfAFile) {
    const League league(R"("board": 5, "move_timeout": 1, "concurrency": 2)",
                        {fake("sound"), entry("missing", "./absent"),
                         fake("crashes", "fault=exit at=2"), fake("hangs", "fault=hang"),
                         entry("unbuilt", "./a.out", R"("build": "echo no compiler; false")"),
                         fake_agent("bot", "botzone", "botzone_bot.py json")});
    const Ran ran = league.run("hex-tourney check t.json");
    EXPECT_THAT(ran, ExitsWith(1));
    for (const char* words : {"was not found", "exited with status 3", "did not answer",
                              "no compiler", R"(set "board": 11)", "not ready: 5 of 6 entrants"}) {
        EXPECT_THAT(ran.out, HasSubstr(words));
    }
    EXPECT_EQ(check_of("t.json", league)["entrants"][0]["ready"], true);
    EXPECT_FALSE(exists(league / "t.db"));
}

// The engine waits in its second game until the test has seen the first.
TEST(Check, ShowsEachGameAsItEndsEvenInAFile) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--protocol manchester-line sh agent.sh", "out"},
        {"--format json --protocol manchester-line sh agent.sh", "err"},
        {"t.json", "err"}};
    for (const auto& [arguments, file] : cases) {
        const League league("", {entry("a", "sh agent.sh", R"("protocol": "manchester-line")")});
        league.write("agent.sh", "[ $1 = R ] || until [ -e seen ]; do sleep 0.02; done\nexec " +
                                     fake_command("manchester_line.py") + " $1 $2\n");
        const Ran ran = league.run(fmt::format(
            "hex-tourney check --board 4 {} >out 2>err & {}; cp {} early; touch seen; wait $!",
            arguments, awaiting("grep -qs 'first seat' " + file), file));
        EXPECT_THAT(ran, ExitsWith(0)) << arguments;
        EXPECT_THAT(league.read("early"),
                    AllOf(HasSubstr("first seat, no swap: won"), Not(HasSubstr("second seat"))));
    }
}

TEST(Check, AQuickCheckPlaysAFewMovesOfEachKindAndSaysWhatItLeftOut) {
    const auto report = check_of("--quick fake-engine fault=exit at=15");
    EXPECT_EQ(report["ready"], true);
    std::set<std::pair<std::string, bool>> kinds;
    for (const json& game : report["games"]) {
        kinds.emplace(game["seat"], game["swapped"]);
        EXPECT_EQ(game["outcome"], "undecided");
        EXPECT_LE(split_words(game["moves"].get<std::string>()).size(), 10U);
    }
    EXPECT_EQ(kinds.size(), 3U);
    EXPECT_THAT(remarks_in(report), AllOf(HasSubstr("Not tested: whole games"),
                                          HasSubstr("Not tested: its play after its own swap")));
    EXPECT_THAT(Sandbox().run("hex-tourney check --quick fake-engine").out,
                AllOf(HasSubstr("stopped after"), HasSubstr("Untested  whole games"),
                      HasSubstr("ready so far"), Not(HasSubstr("it can play"))));
}

TEST(Check, AQuickCheckFindsAnEarlyFault) {
    EXPECT_THAT(faults_in(check_of("--quick fake-engine fault=exit at=2")),
                HasSubstr("exited with status 3"));
}

TEST(Check, ChecksEntrantsSideBySideUnlessALimitForbidsIt) {
    const std::vector<std::tuple<std::string, std::string, bool>> cases{
        {R"(, "concurrency": 2)", "", true},
        {R"(, "concurrency": 1)", "--concurrency 2", true},
        {R"(, "concurrency": 1, "start_timeout": 1)", "", false},
        {R"(, "concurrency": 2, "start_timeout": 1)", "--concurrency 1", false},
        {"", "", Sandbox().must_run("nproc").out != "1\n"}};
    for (const auto& [settings, flags, do_meet] : cases) {
        const League league;
        league.configure(R"("board": 3)" + settings, entrants_that_meet(league));
        EXPECT_EQ(check_of(flags + " t.json", league)["ready"], do_meet) << settings << flags;
    }
}

TEST(Check, RunsNoMoreEnginesThanTheFileAllows) {
    std::vector<std::string> engines;
    for (const std::string name : {"a", "b", "c", "d", "e", "f"}) {
        engines.push_back(entry(name, "sh count.sh " + name));
    }
    const League league(R"("board": 3, "concurrency": 6, "max_engines": 2)", engines);
    league.write("count.sh", "mkdir -p running; touch running/$1; ls running | wc -l >> counts\n"
                             "fake-engine sleep=0.01; rm running/$1\n");
    EXPECT_EQ(check_of("t.json", league)["ready"], true);
    EXPECT_THAT(league.must_run("sort -n counts | tail -1").out, AnyOf("1\n", "2\n"));
}

TEST(Check, GivesEachVerdictAtOnceAndReportsInTheOrderOfTheFile) {
    const League league(R"("board": 3, "concurrency": 2)",
                        {fake("slow", "hold=1"), fake("broken", "fault=exit at=1")});
    league.write("held", "");
    const Ran ran = league.run("hex-tourney check --format json t.json 2>err & " +
                               awaiting("grep -qs Checked err") + "; rm held; wait $!");
    EXPECT_THAT(league.read("err"),
                HasSubstr(R"(Checked 1 of 2: "broken" is not ready. It exited with status 3)"));
    const auto entrants = json::parse(ran.out)["entrants"];
    EXPECT_EQ(entrants[0]["name"], "slow");
    EXPECT_EQ(entrants[1]["name"], "broken");
}

TEST(Check, ChecksAClassOfAHundred) {
    const std::array<std::string, 5> options{"", "fault=exit at=2", "fault=stillborn", "",
                                             "fault=nonsense"};
    std::vector<std::string> engines(100);
    for (std::size_t index = 0; index < engines.size(); ++index) {
        engines[index] = fake(fmt::format("g{}", index), options[index % options.size()]);
    }
    const League league(R"("board": 4, "time": 60, "concurrency": 8)", engines);
    const auto entrants = check_of("--quick t.json", league)["entrants"];
    ASSERT_EQ(entrants.size(), engines.size());
    for (std::size_t index = 0; index < engines.size(); ++index) {
        EXPECT_EQ(entrants[index]["name"], fmt::format("g{}", index));
        EXPECT_EQ(entrants[index]["ready"], options[index % options.size()].empty()) << index;
    }
}

TEST(Check, StopsItsEnginesWhenItIsInterrupted) {
    const League league(R"("concurrency": 2)",
                        {fake("a", "fault=hang mark=ids"), fake("b", "fault=hang mark=ids"),
                         fake("c", "mark=late")});
    const Ran ran = league.run("set -m; touch ids; hex-tourney check t.json & " +
                               awaiting("[ $(wc -l < ids) = 2 ]") + "; kill -INT $!; wait $!");
    EXPECT_THAT(ran, ExitsWith(130));
    EXPECT_EQ(league.survivors("ids"), 0);
    EXPECT_FALSE(exists(league / "late"));
}

TEST(Check, BuildsAndChecksOnlyTheEntrantsThatAreNamed) {
    const League league(
        R"("board": 3, "anchors": {"other": 0})",
        {fake("g1"), fake("other", "", R"("build": "touch built")"), fake("g2"), fake("last")});
    const auto entrants = check_of("--only last --only 'g*' t.json", league)["entrants"];
    ASSERT_EQ(entrants.size(), 3U);
    EXPECT_EQ(entrants[2]["name"], "last");
    EXPECT_FALSE(exists(league / "built"));
    for (const auto& [arguments, message] :
         {std::pair{"--only g3 t.json", R"(no entrant is called "g3")"},
          {"--only g1 fake-engine", "apply to a tournament's file"}}) {
        const Ran ran = league.run(std::string("hex-tourney check ") + arguments);
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, HasSubstr(message));
    }
}

} // namespace hexarena::test
