#include "tests/e2e/course/course.hpp"

namespace hexarena::test {
namespace {

const std::string marking = R"("format": "marking", "board": 5, "games": 6)";
const std::string print_sheet = "hex-tourney status t.db --format csv";

std::string reference(const std::string& name, const std::string& more = "") {
    return entry(name, "hex-engine --seed {seed} --level random",
                 R"("reference": true)" + (more.empty() ? "" : ", " + more));
}

std::vector<std::string> games_of(const League& league, const std::string& student) {
    std::vector<GameRecord> games = league.games();
    std::erase_if(games, [&](GameRecord& game) {
        auto* const own = std::ranges::find(game.players.values, student);
        return own == game.players.values.end() || (*own = "student", false);
    });
    std::vector<std::string> lines = essence_of(games);
    std::ranges::sort(lines);
    return lines;
}

TEST(Marking, GivesEveryStudentTheSameGamesAtAnyConcurrencyAndPlaceInTheFile) {
    const auto student = [](const std::string& name) {
        return entry(name, "hex-engine --seed {seed} --level random");
    };
    const League one(marking, {student("a"), reference("r"), student("b"), reference("s")});
    const League many(marking + R"(, "concurrency": 5)",
                      {reference("s"), student("x"), student("y"), student("z"), reference("r")});
    ASSERT_THAT(one.play(), ExitsWith(0));
    ASSERT_THAT(many.play(), ExitsWith(0));
    const std::vector<std::string> expected = games_of(one, "a");
    EXPECT_THAT(std::set(expected.begin(), expected.end()), SizeIs(12));
    EXPECT_EQ(games_of(one, "b"), expected);
    for (const char* name : {"x", "y", "z"}) {
        EXPECT_EQ(games_of(many, name), expected);
    }
}

TEST(Marking, SeedsAPythonScriptThatSpeaksGtp) {
    const League league(marking, {reference("r"), entry("a", "python3 bot/main.py x"),
                                  entry("b", "python3 bot/main.py x")});
    league.write("bot/cells.py", "ALL = [c + r for c in 'abcde' for r in '12345']");
    league.write("bot/main.py", R"py(
import random, sys, cells
assert __name__ == "__main__" and sys.argv == ["bot/main.py", "x"] and "os" not in globals()
free = []
for line in sys.stdin:
    word, *rest = line.split()
    if word == "clear_board":
        free = cells.ALL
    cell = random.choice(free) if word == "genmove" else rest[1] if word == "play" else ""
    free = [one for one in free if one != cell]
    print("= " + (cell if word == "genmove" else "") + "\n", flush=True)
)py");
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.games(), AllOf(SizeIs(12), Each(EndsBy(Reason::connection))));
    EXPECT_EQ(games_of(league, "a"), games_of(league, "b"));
}

TEST(Marking, NeitherRanksReferencesNorGivesThemHandouts) {
    const League league(marking,
                        {R"({"rung": 11, "reference": true})", level("random"), level("greedy")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    const json status = status_of(league);
    EXPECT_EQ(column_of(status, "rank")["rung 11"], 0);
    EXPECT_THAT(champions_of(league), Not(Contains("rung 11")));
    EXPECT_EQ(status["standings"][2]["mark"], nullptr);
    EXPECT_EQ(status["standings"][0]["identical_to"], json::array());
    EXPECT_EQ(league.must_run("hex-tourney handouts t.db -o out; ls out").out, "greedy\nrandom\n");
    EXPECT_THAT(league.read("out/random/summary.txt"),
                AllOf(HasSubstr(" of 100"), HasSubstr("rung 11"), Not(HasSubstr("Elo"))));
}

TEST(Marking, PlaysEveryGameOfAStudentWhoKeepsFailing) {
    Course course("");
    course.configure(
        marking + R"(, "sandbox": false, "max_faults": 2)",
        {reference("r"), R"({"submission": "submissions/a", "command": "./run.sh", "number": 7})"});
    course.submit("a", at_first_move("exit 1"));
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_EQ(course.must_run(print_sheet).out,
              "Number,Player,Mark,r,Faults,State,Identical to\n7,a,0.0,0.0,6,marked,\n");
}

TEST(Marking, GoesOnWithoutAFewStudentsWhoseProtocolLacksTheBoard) {
    const Course course("");
    std::vector<std::string> entries{reference("r")};
    for (const std::string name : {"a", "b", "c"}) {
        course.submit(name);
        entries.push_back(R"({"command": "./run.sh 1", "submission": "submissions/)" + name +
                          (name == "a" ? R"(", "protocol": "botzone"})" : "\"}"));
    }
    course.configure(marking + R"(, "sandbox": false)", {entries[0], entries[1], entries[2]});
    EXPECT_THAT(course.play(), ExitsWith(2));
    course.configure(marking + R"(, "sandbox": false)", entries);
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_THAT(course.handout("a"), HasSubstr("it cannot play on 5x5"));
}

TEST(Marking, GivesNoMarksForAReferenceThatFails) {
    const Course course("");
    const std::string student = entry("a", "hex-engine");
    course.configure(marking, {entry("r", "false", R"("reference": true)"), student});
    const Ran refused = course.play();
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("It is a reference, so no game was started."));

    course.submit("r", at_first_move("exit 1"));
    course.configure(marking + R"(, "max_faults": 2)",
                     {entry("r", "submissions/r/run.sh", R"("reference": true)"), student});
    const Ran stopped = course.play();
    EXPECT_THAT(stopped, ExitsWith(1));
    EXPECT_THAT(stopped.out, HasSubstr(R"(the reference "r" lost 2 games by faults)"));
    EXPECT_THAT(course.must_run(print_sheet).out, EndsWith("\n,a,,,0,incomplete,\n"));
}

TEST(Marking, KeepsOutAStudentWhomTheLecturerWithdrew) {
    const League league(marking, {reference("r"), entry("a", "hex-engine"),
                                  R"({"name": "b", "cannot_start": "nothing was handed in"})"});
    ASSERT_THAT(league.play(), ExitsWith(0));
    league.must_run("hex-tourney withdraw t.db b --annul");
    league.configure(marking, {reference("r"), entry("a", "hex-engine"), entry("b", "hex-engine")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(league.must_run(print_sheet).out, EndsWith("\n,b,0.0,0.0,0,annulled,\n"));
}

TEST(Marking, IsCheckedWithOptionsOnEitherSideOfItsFile) {
    const League league(marking, {R"({"rung": 0, "reference": true})", entry("a", "hex-engine"),
                                  R"({"name": "b", "cannot_start": "nothing was handed in"})"});
    const Ran all = league.run("hex-tourney check t.json --quick");
    EXPECT_THAT(all, ExitsWith(1));
    EXPECT_THAT(all.out, AllOf(HasSubstr("ready so far"), HasSubstr("nothing was handed in")));
    EXPECT_THAT(league.run("hex-tourney check --quick t.json --only a").out,
                AllOf(HasSubstr("ready so far"), Not(HasSubstr("nothing was handed in"))));
    EXPECT_THAT(league.run("hex-tourney check t.json t.json"), ExitsWith(2));
}

TEST(Marking, WarnsOfANumberThatTwoStudentsHave) {
    const League league(marking, {reference("r"), entry("a", "hex-engine", R"("number": 7)"),
                                  entry("b", "hex-engine", R"("number": "7")"), level("random"),
                                  level("greedy")});
    const std::string out = league.play().out;
    EXPECT_THAT(out, HasSubstr(R"(Warning: a, b have the same number, "7".)"));
    EXPECT_EQ(count_of(out, "the same number"), 1);
}

TEST(Marking, KeepsNumbersAndSuspicionsOutOfThePage) {
    const League league(marking + R"(, "report": "t.html")",
                        {reference("r"),
                         entry("a", "hex-engine --level greedy", R"("number": "s9988776")"),
                         entry("b", "hex-engine --level greedy")});
    EXPECT_THAT(league.play().out, HasSubstr("These handed in identical files: a, b."));
    EXPECT_THAT(league.read("t.html"), AllOf(HasSubstr("Mark"), Not(HasSubstr("s9988776")),
                                             Not(HasSubstr("identical files"))));
}

TEST(Handouts, NameNoClassmateUnlessAskedAndGiveARatingWithItsInterval) {
    const Course course(R"("board": 5, "games": 4)");
    for (const char* name : {"first-team", "second-team", "third-team"}) {
        course.submit(name);
    }
    course.submit("broken-team", at_first_move("exit 1"));
    ASSERT_THAT(course.play(), ExitsWith(0));
    const std::string handout = course.handout("first-team");
    EXPECT_EQ(count_of(handout, "-team"), count_of(handout, "first-team"));
    EXPECT_THAT(
        handout,
        AllOf(HasSubstr("PW[opponent 3]"),
              ContainsRegex("\nElo +-?[0-9.]+ \\(95% interval: -?[0-9.]+ to -?[0-9.]+\\)\n")));
    EXPECT_EQ(count_of(handout, "Elo"), 1);
    EXPECT_THAT(course.run("hex-record validate out/first-team/games.sgf"), ExitsWith(0));
    course.must_run("hex-tourney handouts t.db -o out --names");
    EXPECT_THAT(course.handout("first-team"), HasSubstr("PW[second-team]"));
}

} // namespace
} // namespace hexarena::test
