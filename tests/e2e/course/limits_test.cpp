// `pause`, `ram_mb`, `max_processes`, and the account of what engines use.

#include "tests/e2e/course/course.hpp"

namespace hexarena::test {
namespace {

std::string faults_of(const Course& course) {
    EXPECT_THAT(course.play(), ExitsWith(0));
    return course.run("hex-tourney faults t.db").out;
}

double figure_of(const League& league, const std::string& name, const char* key) {
    const json status = status_of(league);
    for (const json& line : status["standings"]) {
        if (line["name"] == name) {
            return line[key];
        }
    }
    return NAN;
}

} // namespace

TEST(Pause, StopsAllOfAnEnginesProcessesWhileItsOpponentThinks) {
    for (const bool pauses : {true, false}) {
        const Course course(fmt::format(R"("board": 3, "games": 1, "pause": {})", pauses));
        course.submit("a", "setsid sleep 100 & echo $! $$ > ids\nexec fake-engine\n");
        course.submit("b", at_first_move(R"(for id in $(cat ../a/ids); do
                                                until [[ $(ps -o state= $id) != R ]]; do :; done
                                                ps -o state= $id
                                            done > seen
                                            printf '= resign\n\n')"));
        ASSERT_THAT(course.play("--board 5"), ExitsWith(0));
        EXPECT_EQ(course.read("submissions/b/seen"), pauses ? "T\nT\n" : "S\nS\n");
        EXPECT_EQ(course.survivors("submissions/a/ids"), 0);
    }
}

TEST(Limits, MemoryIsCountedOverAllProcessesAndNamedInTheFault) {
    const Course course(R"("board": 3, "games": 1, "ram_mb": 150, "move_timeout": 60)");
    course.submit("hog", at_first_move(R"(for _ in 1 2 3; do
        python3 -c 'import time; kept = b"x" * 70_000_000; time.sleep(100)' & done; wait)"));
    course.submit("other");
    EXPECT_THAT(faults_of(course),
                ContainsRegex(R"(hog .*using [0-9]+ MB of memory \("ram_mb" is 150\))"));
}

TEST(Limits, AddressSpaceThatIsNotUsedIsNotCounted) {
    const Course course(R"("board": 3, "games": 1, "ram_mb": 100)");
    course.submit("a", "python3 -c 'import mmap, time; kept = mmap.mmap(-1, 2**31); "
                       "time.sleep(0.3)' && exec hex-engine --level random\n");
    course.submit("b");
    EXPECT_EQ(faults_of(course), "No faults.\n");
}

TEST(Limits, TooManyProcessesAreNamedInTheFault) {
    const Course course(R"("board": 3, "games": 1, "max_processes": 5, "move_timeout": 60)");
    course.submit("many",
                  at_first_move("for _ in {1..9}; do sleep 100 & echo $! >> ids; done; wait"));
    course.submit("other");
    EXPECT_THAT(faults_of(course), HasSubstr(R"(processes ("max_processes" is 5))"));
    EXPECT_EQ(course.survivors("submissions/many/ids"), 0);
}

TEST(Limits, HoldOnAKernelThatListsNoChildren) {
    const Course course(R"("board": 3, "games": 1, "max_processes": 5, "move_timeout": 60)");
    course.submit(
        "many", at_first_move("for _ in {1..9}; do setsid sleep 100 & echo $! >> ids; done; wait"));
    course.submit("other");
    EXPECT_THAT(course.run(on_odd_machine() + League::command).err,
                HasSubstr(R"("max_processes" is 5)"));
    EXPECT_EQ(course.survivors("submissions/many/ids"), 0);
}

TEST(Usage, IncludesHelperProcesses) {
    const Course course(R"("board": 3, "games": 1)");
    course.submit("busy", at_first_move(R"(python3 -c 'import time
kept = b"x" * 80_000_000
while time.process_time() < 0.7: pass'; printf '= resign\n\n'; cat)"));
    course.submit("idle");
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_GT(figure_of(course, "busy", "processor_seconds"), 0.6);
    EXPECT_LT(figure_of(course, "idle", "processor_seconds"), 0.3);
    EXPECT_GT(figure_of(course, "busy", "peak_memory_mb"), 75);
}

} // namespace hexarena::test
