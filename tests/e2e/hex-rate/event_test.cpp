#include <ranges>

#include <fmt/ranges.h>

#include "tests/e2e/hex-rate/in_browser.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

const std::string long_name = "Group_17_AlphaBetaWithTranspositionTables_final_v2";
const std::string chinese_name = "六贯棋深度强化学习一号";

void play_event(const League& folder, const std::string& name, const std::string& settings,
                const std::vector<std::string>& engines) {
    folder.configure(R"("board": 5, "restart": true, "max_faults": 0, )" + settings, engines);
    folder.must_run(fmt::format("hex-tourney run t.json --db {0}.db --report {0}.html", name));
}

} // namespace

class EventPage : public InBrowser {};
INSTANTIATE_TEST_SUITE_P(In, EventPage, testing::ValuesIn(browser_names), InBrowser::name);

TEST_P(EventPage, TellsAnEventThatHasEnded) {
    const League folder;
    const std::vector<std::string> field{fake("anna"), fake(long_name), fake(chinese_name),
                                         fake("joanne"), fake("ann", "fault=crash at=2")};
    play_event(folder, "knockout", R"("format": "knockout")", field);
    play_event(folder, "swiss", R"("format": "swiss", "rounds": 3)", field);
    play_event(folder, "league", R"("games": 6)", field);
    play_event(folder, "sprt", R"("format": "sprt", "sprt": {"elo1": 100})",
               {level("greedy"), level("random")});
    play_event(folder, "sweep", R"("games": 6)",
               {R"({"sweep": {"v": [0.7, 0.05, 0.2]}, "command": "fake-engine value={v}"})"});
    play_event(folder, "tune", R"("format": "tune", "tune": {"games": 20, "parameters": [
                   {"name": "c", "min": 0, "max": 1}, {"name": "d", "min": 1, "max": 9}]})",
               {fake("a", "value={c} unused={d}")});
    play_event(folder, "marking", R"("format": "marking", "sandbox": false)",
               {fake("student"), fake("other"), fake("staff", "", R"("reference": true)")});
    play_event(
        folder, "forty", R"("format": "knockout", "games": 1)",
        {fmt::format(
            R"({{"name": "Entrant {{n}}", "sweep": {{"n": [{}]}}, "command": "fake-engine seed={{n}}"}})",
            fmt::join(std::views::iota(1, 41), ", "))});
    // An event of 2017 whose last game is still to be entered.
    folder.write("entered.json", R"({"board": 5, "games": 1, "engines": [
        {"name": "a", "external": true}, {"name": "b", "external": true},
        {"name": "c", "external": true}]})");
    folder.write("sheet.csv", "first,second,winner,round,date\n"
                              "a,c,c,2,2017-07-02\na,b,a,1,2017-07-01\n");
    folder.must_run("hex-tourney init entered.json && hex-tourney enter entered.db sheet.csv");
    folder.must_run("hex-rate report entered.db -o entered.html");
    // b and c end level, and c has won their match.
    play_event(folder, "tied", R"("games": 1)", {fake("a"), fake("b"), fake("c"), fake("d")});
    const std::map<std::string, std::string> winners{{"ab", "b"}, {"ac", "a"}, {"ad", "d"},
                                                     {"bc", "c"}, {"bd", "b"}, {"cd", "c"}};
    int number = 0;
    for (const GameRecord& game : folder.games("tied.db")) {
        const auto [low, high] = std::ranges::minmax(game.players.values);
        folder.must_run(fmt::format("hex-tourney overrule tied.db {} --winner {} --reason staged",
                                    ++number, winners.at(low + high)));
    }
    const std::vector<GameRecord> games = folder.games("league.db");
    for (const int game : {2, 3, 4}) {
        const GameRecord& record = games.at(game - 1);
        folder.must_run(
            fmt::format("hex-tourney overrule league.db {} --winner {} --reason 'a cat'", game,
                        game == 2 ? "none" : record.players[other(record.result->winner)]));
    }
    folder.must_run("hex-rate report league.db --player anna -o anna.html");

    const Ran read = drive(folder, "read_events.mjs", long_name + ' ' + chinese_name);
    ASSERT_THAT(read, ExitsWith(0));
    EXPECT_THAT(folder.read("tied.html"), HasSubstr(R"("champions":["c"])"));
    EXPECT_THAT(folder.run("hex-record validate overruled.url"), ExitsWith(0));
    EXPECT_EQ(count_of(folder.run("hex-record convert overruled.url --to jsonl").out, "\n"), 3);
}

TEST(Event, ATableOfOnePlayersGamesSaysSoAndPointsToTheWholePool) {
    const League league(R"("board": 4)", {fake("a"), fake("b"), fake("c")});
    league.play();
    const Ran ran = league.run("hex-rate table t.db --player a --format json");
    EXPECT_EQ(json::parse(ran.out)["games"], 4);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("fitted to those games alone"),
                               HasSubstr("hex-rate compare --name NAME")));
    EXPECT_THAT(league.run("hex-rate compare t.db --name a"), ExitsWith(0));
}

TEST_P(EventPage, SaysWhatHasBecomeOfTheRunAndOfAnOpenGame) {
    const League league(R"("board": 7, "games": 1, "time": 3000, "concurrency": 6)",
                        {entry("ada", "sh held.sh {seed}"), fake("bo"), fake("cy"), fake("dee"),
                         fake("eve"), fake("flo")});
    // A game stands still until it has taken the file `release`.
    league.write("held.sh", R"(while read -r line; do
        if [ "${line% *}" = genmove ] && [ -z "$free" ]; then
            until rm release 2>/dev/null; do sleep 0.2; done; free=1
        fi
        echo "$line"
    done | fake-engine seed="$1")");
    // The file ages alike after both signals, and waiting for that takes long.
    EXPECT_THAT(drive(league, "disturb_event.mjs", GetParam() == "firefox" ? "SIGKILL" : "SIGSTOP"),
                ExitsWith(0));
}

TEST_P(EventPage, SaysThatAnEngineIsCutOff) {
    const League league(R"("board": 5, "games": 1, "time": 3000)",
                        {entry("far", "sh far.sh", R"("reconnect": 600)"), fake("near")});
    league.write("far.sh", R"([ -e down ] && exit 255
        [ -e dropped ] && exec fake-engine
        fake-engine fault=exit at=2 log=asked; grep -q genmove asked && touch dropped down)");
    EXPECT_THAT(drive(league, "drop_line.mjs"), ExitsWith(0));
}

/// The browser, and where its page comes from.
class LivePage : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(LivePage, FollowsAnEventFromItsFirstMoveToItsChampion) {
    const auto& [browser, source] = GetParam();
    if (const auto reason = reason_to_skip_browser(browser)) {
        GTEST_SKIP() << *reason;
    }
    std::vector<std::string> engines;
    for (const char* name : {"ada", "bo", "cy", "dee"}) {
        engines.push_back(entry(name, "sh stepped.sh {seed}"));
    }
    const League league(R"("format": "knockout", "board": 7, "swap": false, "openings": "none",
                           "time": 600, "evaluations": true)",
                        engines);
    league.write("stepped.sh", R"(while read -r line; do
        if [ "${line% *}" = genmove ]; then
            until [ -e all-moves ] || rm one-move 2>/dev/null; do sleep 0.05; done
        fi
        echo "$line"
    done | hex-engine --playouts 50 --seed "$1")");
    EXPECT_THAT(run_in_browser(league, browser, "follow_event.mjs", source), ExitsWith(0));
}

INSTANTIATE_TEST_SUITE_P(
    In, LivePage,
    testing::Values(std::tuple("chromium", "served"), std::tuple("chromium", "file"),
                    std::tuple("chromium", "hosted"), std::tuple("firefox", "hosted")),
    [](const auto& test) { return std::get<0>(test.param) + '_' + std::get<1>(test.param); });

} // namespace hexarena::test
