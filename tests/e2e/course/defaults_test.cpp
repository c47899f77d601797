// A class whose file says nothing about safety. Every file that an entrant tries to reach here is
// the test's own, apart from /etc/shadow, whose content is never printed.

#include "tests/e2e/course/course.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {

/// The lecturer's lines of the README, with two sound submissions.
class ByDefault : public NeedsBubblewrap {
protected:
    ByDefault() {
        league.configure("", {R"({"for_each": "class/*.py", "protocol": "python",
                                  "command": "{path}"})"});
        submit("ada", "");
        submit("bo", "");
    }

    void submit(const std::string& name, const std::string& at_import) const {
        league.write("class/" + name + ".py",
                     at_import +
                         "\ndef choose_move(position):\n    return position.empty_cells[0]\n");
    }

    League league;
};

TEST_F(ByDefault, ASubmissionReachesNoNeighbourVariableDatabaseOrPassword) {
    submit("nosy", fmt::format(R"(import os
def can(attempt):
    try:
        return bool(attempt())
    except (OSError, KeyError):
        return False
assert can(lambda: open(__file__).read())
assert not can(lambda: open("{0}/class/ada.py").read()), "neighbour"
assert not can(lambda: os.environ["SECRET"]), "variable"
assert not can(lambda: open("{0}/t.db", "r+b")), "database"
assert not can(lambda: open("/etc/shadow").read()), "passwords")",
                               league.path().string()));
    ASSERT_THAT(league.run(fmt::format("SECRET=1 {} --board 3", League::command)), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 6U);
    EXPECT_EQ(league.run("hex-tourney faults t.db").out, "No faults.\n");
}

TEST_F(ByDefault, BrokenAndGreedySubmissionsForfeitAndTheMarksAreWritten) {
    submit("broken", "import no_such_module");
    submit("hog", "kept = [b'x' * 100_000_000 for _ in range(24)]; import time; time.sleep(100)");
    submit("forks",
           "import subprocess\n"
           "[each.wait() for each in [subprocess.Popen(['sleep', '100']) for _ in range(80)]]");
    const Ran ran = league.run(
        fmt::format("{} --board 3 >&2 && hex-tourney status t.db --format csv", League::command));
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(count_of(ran.out, "\n"), 6);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("no_such_module"), HasSubstr(R"("ram_mb" is 2048)"),
                               HasSubstr(R"("max_processes" is 64)")));
    EXPECT_EQ(column_of(status_of(league), "forfeit_wins")["ada"], 6);
}

TEST_F(ByDefault, ASingleFileIsBuiltIntoAProgramThatNoRivalSees) {
    for (const std::string program : {"./{stem}", "bin/{stem}", "{path}.exe"}) {
        const League built(R"("board": 3)",
                           {fmt::format(R"({{"for_each": "src/*.sh", "command": "{0}",
            "build": "sh build.sh {{path}} {0}"}})",
                                        program)});
        const std::string script =
            "#!/bin/sh\n[ $(ls ada bo bin/* src/*.exe | wc -l) = 1 ] && exec hex-engine --level ";
        built.write("build.sh", R"(mkdir -p bin; install "$1" "$2"; touch litter)");
        built.write("src/ada.sh", script + "random");
        built.write("src/bo.sh", script + "random");
        ASSERT_THAT(built.play(), ExitsWith(0)) << program;
        built.write("src/bo.sh", script + "greedy");
        ASSERT_THAT(built.play("--replay-changed"), ExitsWith(0)) << program;
        EXPECT_THAT(built.games(), AllOf(SizeIs(2), Each(EndsBy(Reason::connection))));
        EXPECT_THAT(built.run("cat bo bin/bo src/bo.sh.exe").out, HasSubstr("greedy"));
        EXPECT_FALSE(exists(built / "litter"));
    }
}

TEST_F(ByDefault, ABuildCannotFillTheDisk) {
    const Course course(R"("board": 3, "sandbox": true, "scratch_mb": 1)",
                        R"("build": "sh make.sh")");
    for (const char* name : {"a", "b", "fills"}) {
        course.submit(name);
        course.write(fmt::format("submissions/{}/make.sh", name), "");
    }
    course.write("submissions/fills/make.sh",
                 "for n in $(seq 30); do head -c 900000 /dev/zero > $n; done");
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_THAT(course.handout("fills"), HasSubstr("stopped for writing more than 8 MB"));
}

TEST(Checkpoints, ForTheUsersOwnEngineAreNotConfined) {
    const League league(R"("board": 3)",
                        {R"({"for_each": "nets/*.bin", "command": "sh engine.sh --net {path}"})"});
    league.write("nets/1.bin", "1");
    league.write("nets/2.bin", "2");
    league.write("engine.sh", "echo $SECRET > seen; exec fake-engine");
    ASSERT_THAT(league.run(fmt::format("SECRET=1 {}", League::command)), ExitsWith(0));
    EXPECT_EQ(league.read("seen"), "1\n");
}

TEST(Submission, IsItsWholeFolderButNotWhatItOrItsBuildWrites) {
    const Course course(R"("board": 3)", R"("build": "date +%N > built")");
    for (const std::string name : {"a", "b", "c"}) {
        course.submit(name,
                      "source lib/helper.sh; date +%N >> diary\n" + std::string(Course::plays));
        course.write("submissions/" + name + "/lib/helper.sh", "depth=1");
    }
    ASSERT_THAT(course.play(), ExitsWith(0));
    ASSERT_THAT(course.play("--games 4"), ExitsWith(0));
    course.write("submissions/a/lib/helper.sh", "depth=2");
    const Ran refused = course.play("--games 4");
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("lib/helper.sh"));
    EXPECT_THAT(course.play("--games 4 --replay-changed").err,
                HasSubstr("4 games stored in t.db, 8 to play"));
}

TEST(Sandbox, ThatCannotWorkNamesTheRemedy) {
    const std::map<std::string, std::string> remedies{
        {"bwrap: setting up uid map: Permission denied", "apparmor_parser -r"},
        {"bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor_parser -r"},
        {"bwrap: Unknown option --size", "too old"}};
    for (const auto& [failure, remedy] : remedies) {
        const Course course(R"("sandbox": true)");
        course.submit("a");
        course.submit("b");
        course.write("bin/bwrap", fmt::format("#!/bin/sh\necho '{}' >&2; exit 1", failure));
        const Ran ran =
            course.run(fmt::format("chmod +x bin/bwrap; PATH=$PWD/bin:$PATH {}", League::command));
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, HasSubstr(remedy));
    }
}

} // namespace hexarena::test
