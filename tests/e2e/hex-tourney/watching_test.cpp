#include <fmt/format.h>

#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

using testing::AllOf;

/// `get PATH` prints the body that the server at `$url` answers.
const std::string get_function = R"sh(get() {
    exec 3<>"/dev/tcp/127.0.0.1/${url//[^0-9]/}"
    printf 'GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n' "$1" >&3
    sed '1,/^\r$/d' <&3
}
)sh";

/// Runs `script` while `hex-tourney serve` shows the league.
Ran while_serving(const League& league, const std::string& flags, const std::string& script) {
    return league.run(get_function + "coproc hex-tourney serve t.db --port 0 " + flags +
                      "\nread -r line <&$COPROC; echo \"$line\" >url; url=${line##*:}\n" + script +
                      "\nkill $COPROC_PID; wait");
}

std::string on_a_terminal(const std::string& command) {
    return "TERM=xterm script -qec 'stty rows 40 cols 100; " + command + "' /dev/null";
}

} // namespace

TEST(Watch, ShowsTheProgressTheLeadersTheFaultsAndTheBoards) {
    const League league(R"("name": "Cup", "board": 7, "time": 60, "concurrency": 6)",
                        {fake("a", "hold=4"), fake("b"), fake("c", "fault=crash at=2")});
    league.write("held", "");
    const Ran ran =
        league.play_while("await '[[ $(grep -c ^Game progress) == 4 ]] && saved_moves 3 &&"
                          " (($(status | grep -o thinking | wc -l) == 2))'; hex-tourney watch t.db;"
                          "kill $manager; wait");
    EXPECT_THAT(ran.out, AllOf(HasSubstr("Cup"), HasSubstr("] 4/6 games"), HasSubstr("Faults: c 4"),
                               HasSubstr("X a, O b"), HasSubstr("X b, O a"), HasSubstr("f   g"),
                               Not(HasSubstr("\x1b"))));
    EXPECT_THAT(league.run("hex-tourney watch t.db").out, HasSubstr("stopped"));
}

TEST(Watch, OnATerminalFollowsTheEventToItsChampion) {
    const League league(R"("board": 5, "games": 1, "time": 600)", {fake("a", "hold=3"), fake("b")});
    league.write("held", "");
    // The clock of the engine that is held makes the display change.
    const Ran ran =
        league.play_while("await 'saved_moves 2'; " + on_a_terminal("hex-tourney watch t.db") +
                          R"sh( >shown & await '(($(grep -c "X a, O b" shown) >= 2))'
        rm held; wait $! && wait $manager && cat shown)sh");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_GE(count_of(ran.out, "X a, O b"), 2);
    EXPECT_THAT(ran.out, HasSubstr("Champion: " + champions_of(league).at(0)));
}

TEST(Run, OnATerminalShowsOneDisplayAndNoLineForEachGame) {
    const League league(R"("board": 4, "format": "sprt", "games": 40)",
                        {fake("a", "sleep=0.005"), fake("b")});
    const std::string shown = league.run(on_a_terminal(League::command)).out;
    EXPECT_THAT(shown, AllOf(HasSubstr("LLR"), HasSubstr("Faults: none"), HasSubstr("Rank"),
                             Not(HasSubstr("Game 1:"))));
}

TEST(Run, CanBeQuietAboutAllButFaults) {
    const League league(R"("board": 4)", {fake("a"), fake("b"), fake("c", "fault=crash")});
    EXPECT_EQ(count_of(league.play("--quiet").err, "Game "), 4);
}

TEST(Serve, PrintsItsAddressAndAnswersWithTheStatusAndTheReportsOwnPage) {
    const League league(R"("board": 4, "name": "Cup")", {fake("a"), fake("b")});
    league.play();
    const std::string database = league.read("t.db");
    while_serving(league, "", "get /status.json >status.json; get / >served.html");
    EXPECT_THAT(league.read("url"), testing::MatchesRegex("http://127\\.0\\.0\\.1:[0-9]+/\n"));
    nlohmann::json without_hosts = status_of(league);
    without_hosts["hosts"].clear();
    EXPECT_EQ(nlohmann::json::parse(league.read("status.json")), without_hosts);
    const auto script_of = [](const std::string& page) {
        return page.substr(page.find("<script type=\"module\">"));
    };
    EXPECT_TRUE(script_of(league.read("served.html")) ==
                script_of(league.run("hex-rate report t.db -o -").out));
    EXPECT_TRUE(league.read("t.db") == database);
}

TEST(Serve, ShowsNoFileCommandPathOrStandardErrorUnlessAsked) {
    const League league;
    const auto configure = [&](const std::string& program) {
        league.configure(R"("board": 4, "on_failure": "forfeit", "report": "secret-page.html")",
                         {fake("a", "secret=1", R"("setup": ["time_settings 0 1 0 secret"])"),
                          fake("b", "fault=crash"), entry("c", "sh " + program),
                          entry("d", "sh -c 'echo secret >&2; exit 3'")});
    };
    for (const std::string program : {"secret-old.sh", "secret-new.sh"}) {
        league.write(program, "exec fake-engine # " + program);
        configure(program);
        league.play("--accept-changes");
    }
    const std::string everything = R"sh(
        for path in / /data.json /live.json /status.json /t.json /../t.json /games/../t.json /secret-new.sh \
            $(get /data.json | grep -o '[0-9a-f]*\.json' | sed 's,^,/games/,'); do get "$path"; done)sh";
    const std::string shown = while_serving(league, "", everything).out;
    EXPECT_EQ(count_of(shown, "There is no such page."), 4);
    EXPECT_THAT(shown, HasSubstr(R"("reason":"crash")"));
    for (const std::string hidden :
         {"secret", "fake-engine", "last words", league.path().c_str()}) {
        const std::size_t at = shown.find(hidden);
        EXPECT_EQ(at, shown.npos) << shown.substr(at - 100, 200);
    }
    EXPECT_THAT(while_serving(league, "--show-commands", "get /data.json").out,
                HasSubstr("secret=1"));
}

TEST(Serve, OutlastsARunUntilASlowPageHasLoadedItsEnd) {
    const League league(R"("board": 4)", {fake("a"), entry("b", "sh waiting.sh")});
    league.write("waiting.sh", R"(fake-engine | while read -r line; do
        case $line in "= "[a-d][1-4]) until [ -e watched ]; do sleep 0.05; done; esac
        echo "$line"
    done)");
    const Ran ran = league.run(get_function + League::command + R"sh( --serve 0 >table 2>progress &
        until url=$(grep '^Watch it at' progress); do sleep 0.05; done; url=${url##*:}
        get /live.json >before; touch watched
        until [[ -s table ]]; do sleep 0.05; done
        sleep 4; get /live.json >/dev/null; sleep 0.5; get /data.json; get /live.json >after
        wait $!)sh");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(nlohmann::json::parse(league.read("before"))["progress"]["state"], "running");
    EXPECT_EQ(nlohmann::json::parse(league.read("after"))["progress"]["state"], "finished");
    EXPECT_THAT(ran.out, HasSubstr(R"("champions":[")"));
}

TEST(Serve, ATakenPortIsRefusedBeforeAnyGame) {
    const League league(R"("board": 4)", {fake("a"), fake("b")});
    league.play();
    const Ran ran = while_serving(
        league, "", "hex-tourney run t.json --db new.db --serve ${url%/}; ls new.db 2>/dev/null");
    EXPECT_THAT(ran.err, AllOf(HasSubstr("cannot listen on 127.0.0.1"), HasSubstr("in use")));
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(league.run("hex-tourney serve t.json --port 0").err,
                HasSubstr("is not a Hexarena database"));
}

} // namespace hexarena::test
