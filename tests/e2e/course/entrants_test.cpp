// `for_each`, `build`, hand-outs and the sheet of marks.

#include "tests/e2e/course/course.hpp"

namespace hexarena::test {

TEST(ForEach, MakesAnEntrantOfEachFolderWhateverItsName) {
    const Course course(R"("board": 3)", R"("build": "echo {stem} > built-for")");
    const std::vector<std::string> names{"$(touch injected) 'x", "{stem}", "ada.lovelace", "g2",
                                         "g10"};
    for (const std::string& name : names) {
        course.submit(name);
    }
    course.write("submissions/.DS_Store", "");
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_EQ(column_of(status_of(course), "wins").size(), names.size());
    for (const std::string& name : names) {
        EXPECT_EQ(course.read("submissions/" + name + "/built-for"), name + '\n');
    }
    EXPECT_EQ(course.run("find . -name injected").out, "");
}

TEST(ForEach, ALateEntrantJoinsAndTheFolderMayMove) {
    const Course course(R"("board": 3)");
    course.submit("a");
    course.submit("b");
    ASSERT_THAT(course.play(), ExitsWith(0));
    course.submit("c");
    const Ran ran = course.run("mkdir moved; mv submissions t.* moved; cd moved; " +
                               std::string(League::command));
    EXPECT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.err, HasSubstr("2 games stored in t.db, 4 to play"));
}

TEST(ForEach, SaysWhenNothingMatches) {
    const Ran ran = Course("").play();
    EXPECT_THAT(ran, ExitsWith(2));
    EXPECT_THAT(ran.err, HasSubstr(R"(matches "submissions/*")"));
}

TEST(Build, RunsOnceAndItsFailureIsOneEntrantsAlone) {
    const Course course(R"("board": 3, "on_failure": "forfeit", "build_timeout": 1)",
                        R"("build": "sh make.sh")");
    for (const char* name : {"a", "b"}) {
        course.write(fmt::format("submissions/{}/make.sh", name),
                     "echo built >> log\nprintf '#!/bin/sh\\nexec fake-engine\\n' > run.sh\n"
                     "chmod +x run.sh\n");
    }
    course.write("submissions/broken/make.sh", "echo 'main.c:3: error'; exit 2");
    course.write("submissions/endless/make.sh", "sleep 100");
    ASSERT_THAT(course.play(), ExitsWith(0));
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_EQ(course.read("submissions/a/log"), "built\n");
    EXPECT_EQ(column_of(status_of(course), "forfeit_wins")["a"], 4);
    EXPECT_THAT(course.handout("broken"), HasSubstr("main.c:3: error"));
    EXPECT_THAT(course.handout("endless"), HasSubstr(R"(within 1 s ("build_timeout"))"));
}

TEST(Handouts, HoldAnEntrantsOwnGamesAndFaultsAndNothingOfAnothers) {
    const Course course(R"("board": 4, "keep_stderr": true)", R"("restart": true)");
    course.submit("ada", "echo secret of ada >&2\nexec fake-engine noise=before\n");
    course.submit("bo", "echo secret of bo >&2\n" + at_first_move("echo '= words of bo'; echo"));
    course.submit("cy", "echo secret of cy >&2\nexec fake-engine\n");
    ASSERT_THAT(course.play(), ExitsWith(0));

    const std::string ada = course.handout("ada");
    EXPECT_THAT(ada, HasSubstr("secret of ada"));
    EXPECT_THAT(ada, Not(ContainsRegex("secret of (bo|cy)|words of bo")));
    const std::string bo = course.handout("bo");
    EXPECT_THAT(bo, AllOf(HasSubstr("bo < = words of bo"), HasSubstr("secret of bo")));
    EXPECT_THAT(bo, Not(ContainsRegex("secret of (ada|cy)|debug: depth")));
    EXPECT_EQ(course.run("ls out/bo | grep -c ^fault-in-game").out, "4\n");
    EXPECT_EQ(course.run("ls out/ada | grep -c ^stderr-of-game").out, "4\n");
    EXPECT_EQ(course.run("hex-record convert out/ada/games.sgf --to jsonl | grep -c ada").out,
              "4\n");
    EXPECT_THAT(course.run("hex-tourney faults t.db 1").out, HasSubstr("secret of"));
}

TEST(Handouts, StayInsideTheirFolder) {
    const League league(R"("board": 2)", {fake("../up"), fake(".."), fake("Ada"), fake("ada")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league
                  .must_run("hex-tourney handouts t.db -o out; find . -name summary.txt | "
                            "LC_ALL=C sort")
                  .out,
              "./out/Ada/summary.txt\n./out/_../summary.txt\n./out/_.._up/summary.txt\n"
              "./out/ada-2/summary.txt\n");
}

TEST(Marks, HaveOneRowForEachEntrantAndKeepNamesAsText) {
    const Course course(R"("board": 3, "on_failure": "forfeit")");
    course.submit("=1+1");
    course.submit("Lovelace, Ada");
    course.submit("absent", "exit 1");
    ASSERT_THAT(course.play(), ExitsWith(0));
    const std::string sheet = course.must_run("hex-tourney status t.db --format csv").out;
    EXPECT_EQ(count_of(sheet, "\n"), 4);
    EXPECT_THAT(sheet,
                ContainsRegex("Player,.*Points,.*Forfeit.*,Faults,Time losses,.*,Peak MB,State"));
    EXPECT_THAT(sheet, AllOf(HasSubstr(",'=1+1,"), HasSubstr(R"(,"Lovelace, Ada",)"),
                             ContainsRegex(",absent,.*,withdrawn")));
}

} // namespace hexarena::test
