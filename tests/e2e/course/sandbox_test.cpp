// Every file, listener and process that an entrant tries to reach here is the test's own.

#include "tests/e2e/course/course.hpp"
#include "tests/e2e/protocols/fakes.hpp"
#include "tests/support/needs_bubblewrap.hpp"

namespace hexarena::test {

class Confined : public NeedsBubblewrap {};

TEST_F(Confined, AnEntrantReachesOnlyWhatIsItsOwn) {
    for (const bool is_confined : {true, false}) {
        const Course course(fmt::format(
            R"("board": 3, "games": 1, "keep_stderr": true, "scratch_mb": 2, "sandbox": {})",
            is_confined));
        course.write("home/notes", "private");
        course.write("submissions/nosy/book", "mine");
        course.submit("other");
        course.must_run("ln -s ../other/run.sh submissions/nosy/link");
        course.submit("nosy", R"sh(
            try() { (eval "$2") &>/dev/null && echo "could $1" >&2 || echo "could not $1" >&2; }
            source ./targets
            try 'read its own' 'cat book'
            try 'write its own' 'echo 1 >> book && echo 1 > new'
            try 'read another' 'cat ../other/run.sh || cat link'
            try 'read the tournament' 'cat ../../t.json || cat ../../t.db'
            try 'read home' 'cat ../../home/notes'
            try 'see a variable' '[[ $SECRET ]]'
            try signal 'kill -0 $listener'
            try connect 'echo > /dev/tcp/127.0.0.1/$port'
            try 'write much' 'head -c 3000000 /dev/zero > large'
            )sh" + std::string(Course::plays));
        const Ran ran = course.run(R"sh(
            python3 -c 'import os, socket, time
server = socket.create_server(("127.0.0.1", 0))
print(f"listener={os.getpid()} port={server.getsockname()[1]}", flush=True)
time.sleep(200)' > submissions/nosy/targets &
            trap 'kill $!' EXIT
            until [[ -s submissions/nosy/targets ]]; do sleep 0.02; done
            HOME=$PWD/home SECRET=1 )sh" +
                                   std::string(League::command));
        ASSERT_THAT(ran, ExitsWith(0));
        const std::string told = course.handout("nosy");
        EXPECT_THAT(told, HasSubstr("could read its own\ncould write its own\n"));
        EXPECT_EQ(count_of(told, "could not"), is_confined ? 7 : 0) << told;
        EXPECT_EQ(course.read("submissions/nosy/book") == "mine", is_confined);
    }
}

TEST_F(Confined, ABuildWritesToItsOwnFolderOnly) {
    const Course course(R"("board": 3, "sandbox": true)",
                        R"("build": "echo 1 > made; echo 1 > ../planted; cat ../*/run.sh > seen")");
    course.submit("a", "[[ -e made ]] && " + std::string(Course::plays));
    course.submit("b");
    ASSERT_THAT(course.play(), ExitsWith(0));
    EXPECT_EQ(course.read("submissions/b/seen"), course.read("submissions/b/run.sh"));
    EXPECT_FALSE(exists(course / "submissions/planted"));
}

TEST_F(Confined, EveryProtocolPlaysPausedAndUnderLimits) {
    const League league(
        R"("format": "gauntlet", "sandbox": true, "pause": true, "ram_mb": 300,
           "max_processes": 4, "concurrency": 2)",
        {level("random"), fake_agent("a", "manchester-tcp", "manchester_tcp.py"),
         fake_agent("b", "manchester-line", "manchester_line.py"),
         fake_agent("c", "manchester", "manchester_class.py"),
         fake_agent("d", "botzone", "botzone_bot.py simple"),
         fake_agent("e", "codingame", "codingame_bot.py"),
         fake_agent("f", "alberta", "alberta_bot.py"),
         fake_agent("g", "havana", "havana_player.py"),
         fake_agent("h", "vienna", "vienna_function.py"), fake_agent("i", "python", "own_form.py"),
         fake_agent("j", "polygames", "polygames_human.py Hex11pie"),
         fake_agent("k", "ntnu", "ntnu_client.py"),
         fake_agent("l", "pettingzoo", "pettingzoo_agent.py")});
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_EQ(league.games().size(), 24U);
    EXPECT_THAT(league.games(), Each(EndsBy(Reason::connection)));
}

TEST(Unconfined, IsNeverTheSilentResultOfABrokenBubblewrap) {
    const Course course(R"("board": 3, "sandbox": true, "on_failure": "forfeit")");
    course.submit("a", "touch ran\n");
    course.submit("b");
    course.write("bin/bwrap", "#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1");
    for (const std::string command : {League::command, "hex-tourney check t.json"}) {
        const Ran ran = course.run("chmod +x bin/bwrap; PATH=$PWD/bin:$PATH " + command);
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, ContainsRegex("\"sandbox\" cannot work.*No permissions"));
    }
    EXPECT_FALSE(exists(course / "submissions/a/ran"));
}

TEST_F(Confined, AClassOfSixtyWithTenKindsOfBrokenEntrantRunsToHandouts) {
    const Course course(R"("format": "swiss", "rounds": 3, "board": 5, "move_timeout": 3,
                           "start_timeout": 5, "concurrency": 2, "on_failure": "forfeit",
                           "max_faults": 2, "sandbox": true, "pause": true, "ram_mb": 100,
                           "max_processes": 10, "scratch_mb": 4)",
                        R"("build": "[ ! -e build.sh ] || sh build.sh")");
    for (int number = 1; number <= 50; ++number) {
        course.submit(fmt::format("group{}", number));
    }
    course.write("submissions/empty/README", "");
    course.submit("windows");
    course.write("submissions/windows/run.sh", "#!/bin/sh\r\nexec hex-engine\r\n");
    course.write("submissions/unbuilt/build.sh", "echo 'syntax error'; exit 1");
    course.submit("stillborn", "echo 'no such module' >&2; exit 1");
    course.submit("hangs", at_first_move("sleep 100"));
    course.submit("cheats", at_first_move("printf '= z26\\n\\n'; cat"));
    course.submit("floods", at_first_move("printf '= '; yes"));
    course.submit("hog", at_first_move("head -c 300000000 /dev/zero | tail | sleep 100"));
    course.submit("forks", at_first_move("for _ in {1..30}; do sleep 100 & done; wait"));
    course.submit("fills", at_first_move("head -c 9000000 /dev/zero > log; exit 1"));
    const std::map<std::string, std::string> causes{{"empty", "was not found"},
                                                    {"windows", "Windows line endings"},
                                                    {"unbuilt", "syntax error"},
                                                    {"stillborn", "no such module"},
                                                    {"hangs", "did not answer"},
                                                    {"cheats", "off the board"},
                                                    {"floods", "more than 4 MB"},
                                                    {"hog", R"("ram_mb" is 100)"},
                                                    {"forks", R"("max_processes" is 10)"},
                                                    {"fills", "No space left"}};

    ASSERT_THAT(course.play(), ExitsWith(0));
    const json status = status_of(course);
    EXPECT_EQ(status["complete"], true);
    for (const json& line : status["standings"]) {
        const std::string name = line["name"];
        const auto cause = causes.find(name);
        if (cause == causes.end()) {
            EXPECT_THAT(course.handout(name), ContainsRegex("Faults +0\nTime losses +0"));
        } else {
            EXPECT_THAT(course.handout(name), HasSubstr(cause->second));
        }
    }
    EXPECT_EQ(course.run("ls out | wc -l").out, "60\n");
}

} // namespace hexarena::test
