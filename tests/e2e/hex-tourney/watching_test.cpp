#include "lib/base/os/file.hpp"
#include "lib/event/store/run_folder.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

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
    EXPECT_THAT(league.read("url"), MatchesRegex("http://127\\.0\\.0\\.1:[0-9]+/\n"));
    json without_hosts = status_of(league);
    without_hosts["hosts"].clear();
    EXPECT_EQ(json::parse(league.read("status.json")), without_hosts);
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
    EXPECT_EQ(json::parse(league.read("before"))["progress"]["state"], "running");
    EXPECT_EQ(json::parse(league.read("after"))["progress"]["state"], "finished");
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

TEST(KeptReport, EachPageHasALaterSecondThanTheOneBefore) {
    const League league(R"("board": 4)", {fake("a"), fake("b")});
    league.play("--report live.html");
    const Ran ran = league.must_run(R"(for winner in a b a b; do
        hex-tourney overrule t.db 1 --winner $winner --reason staged; stat -c %Y live.html
    done | sort --check --unique)");
    EXPECT_THAT(ran, ExitsWith(0));
}

TEST(KeptReport, IsWrittenAgainWhileNothingHappensAndWhenTheRunIsTerminated) {
    const League league(R"("board": 5, "report": "live.html")", {fake("a", "hold=2"), fake("b")});
    league.write("held", "");
    const Ran ran = league.play_while(R"sh(await 'saved_moves 1'; hex-tourney pause t.db
        await 'grep -qs state.:.paused live.html'
        for beat in 1 2; do cp live.html before; await '! cmp -s live.html before'; done
        kill $manager; wait)sh");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(league.read("live.html"), HasSubstr(R"("state":"stopped")"));
}

TEST(Heartbeat, TellsALiveRunFromAFrozenOneWhateverTheClocksSay) {
    const League league(R"("board": 4)", {fake("a"), fake("b")});
    league.play();
    const std::filesystem::path manager = league / "t.db-run/manager";
    const auto beat_at = [&](int seconds) {
        last_write_time(manager, std::filesystem::file_time_type::clock::now() +
                                     std::chrono::seconds(seconds));
    };
    create_directory(manager.parent_path());
    const auto lock = try_to_lock(manager);
    append_to_file(manager, "1 0 0");
    EXPECT_TRUE(RunWatch(league / "t.db").look());

    beat_at(-3600);
    RunWatch watch(league / "t.db");
    EXPECT_FALSE(watch.look());
    beat_at(-3599);
    EXPECT_TRUE(watch.look());
}

// Pages are published, and databases and terminals are shared.

/// A league whose engine has secrets, all of which have changed once.
class Secrets : public testing::Test {
protected:
    void SetUp() override {
        for (const int games : {2, 4}) {
            league.configure(
                fmt::format(R"("board": 3, "games": {}, "keep_stderr": true, "log": "log",
                               "report": "live.html")",
                            games),
                {fake("a", fmt::format("key=command-secret{}", games),
                      fmt::format(R"("setup": ["param_value 0.7 setup-secret{0}"],
                                     "environment": {{"TOKEN": "token-secret{0}"}})",
                                  games)),
                 fake("b", "fault=exit key=command-secret")});
            const Ran refused = league.play();
            const Ran accepted = league.play("--accept-changes");
            ASSERT_THAT(accepted, ExitsWith(0));
            printed += refused.out + refused.err + accepted.out + accepted.err;
        }
    }

    League league;
    std::string printed;
};

TEST_F(Secrets, PagesShowNoCommandSetUpPathOrHost) {
    const std::string host = status_of(league)["hosts"][0]["name"];
    for (const std::string& page :
         {league.read("live.html"), league.must_run("hex-rate report $PWD/t.db -o -").out}) {
        for (const std::string& secret : {std::string("-secret"), std::string("fake-engine"),
                                          league.path().string(), '"' + host + '"'}) {
            EXPECT_EQ(count_of(page, secret), 0) << secret;
        }
    }
}

TEST_F(Secrets, CommandsAndSetUpAreShownOnRequestButNeverTheEnvironment) {
    ASSERT_THAT(league.play("--show-commands"), ExitsWith(0));
    for (const std::string& page :
         {league.read("live.html"),
          league.must_run("hex-rate report t.db --show-commands -o -").out}) {
        EXPECT_GT(count_of(page, "command-secret4"), 0);
        EXPECT_GT(count_of(page, "setup-secret4"), 0);
        EXPECT_EQ(count_of(page, "token-secret"), 0);
    }
}

TEST_F(Secrets, EnvironmentValuesAreNeitherPrintedNorStored) {
    EXPECT_THAT(printed, AllOf(HasSubstr("TOKEN"), Not(HasSubstr("token-secret"))));
    const Ran ran = league.must_run(R"(set -e; hex-tourney check t.json || true
        for format in text json; do hex-tourney status t.db --format $format; done
        hex-tourney faults t.db 1; hex-record convert t.db --to sgf
        hex-tourney handouts t.db -o out; cat t.db* log out/*/*)");
    EXPECT_EQ(count_of(ran.out + ran.err, "token-secret"), 0);
}

} // namespace
} // namespace hexarena::test
