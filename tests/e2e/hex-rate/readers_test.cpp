// What a report tells its reader about players and games, checked in each browser.

#include "tests/e2e/hex-rate/in_browser.hpp"
#include "tests/support/drifting_pool.hpp"
#include "tests/support/league.hpp"
#include "tests/support/result_files.hpp"
#include "tests/support/simulated_pool.hpp"

namespace hexarena::test {
namespace {

void play_for_readers(const League& folder, const std::string& name, const std::string& settings,
                      const std::vector<std::string>& engines) {
    folder.configure(R"("board": 4, )" + settings, engines);
    folder.run(fmt::format("hex-tourney run t.json --db {}.db --concurrency 1", name));
}

/// 120 games of six players on two boards. "Cup N" is in the year 2000 + N, but for the last five
/// games, which have no event and no date.
std::string archive_of_cups() {
    const std::vector<std::string> names{"ann", "joanne", "Bo & Co", "bo & co", "李", "e=mc#2"};
    std::string text;
    for (int game = 0; game < 120; ++game) {
        const int cup = 1 + game / 8;
        const std::string occasion =
            game < 115 ? fmt::format(R"(, "event": "Cup {}", "date": "{}-03-0{}", "round": "{}")",
                                     cup, 2000 + cup, 1 + game % 8, 1 + game % 8)
                       : "";
        text += fmt::format(R"({{"columns": {0}, "rows": {0}, "first": "{1}", "second": "{2}", )"
                            R"("moves": ["b2", "a1"], "winner": "{3}", "name": "{4}"{5}}})"
                            "\n",
                            game % 3 == 0 ? 5 : 7, names[game % 6],
                            names[(game % 6 + 1 + game / 6 % 5) % 6],
                            game % 7 < 4 ? "first" : "second", game, occasion);
    }
    return text;
}

std::string text_without_scripts(const std::string& page) {
    const std::size_t start = page.find("<pre>");
    return page.substr(start, page.find("</pre>") - start);
}

} // namespace

class ReadersPage : public InBrowser {};
INSTANTIATE_TEST_SUITE_P(In, ReadersPage, testing::ValuesIn(browser_names), InBrowser::name);

TEST_P(ReadersPage, TellsTheTruthAboutAnEventsPlayersInPlainWords) {
    const League folder;
    play_for_readers(folder, "league",
                     R"("games": 4, "max_faults": 5, "move_timeout": 60, "anchors": {"bo": 0})",
                     {fake("ada"), fake("bo"), fake("cy"), fake("dee", "fault=off-board at=2")});
    play_for_readers(folder, "tune", R"("format": "tune", "tune": {"games": 20, "parameters": [
                         {"name": "c", "min": 0, "max": 1}]})",
                     {fake("a", "value={c}")});
    play_for_readers(folder, "sprt", R"("format": "sprt", "sprt": {"elo1": 100})",
                     {fake("new"), fake("old", "resigns=bw")});
    play_for_readers(folder, "repeats", R"("format": "sprt", "openings": "none", "restart": true)",
                     {entry("new", "fake-engine seed=1"), entry("old", "fake-engine seed=1")});
    play_for_readers(
        folder, "marking", R"("format": "marking", "games": 2)",
        {fake("staff", "resigns=b", R"("reference": true)"), fake("s1"), fake("s2", "resigns=bw")});
    folder.must_run(R"(set -e
        hex-tourney withdraw league.db ada --annul
        hex-tourney withdraw league.db cy
        game=$(hex-tourney games league.db --format csv | grep -m1 ',bo,cy,' | cut -d, -f1)
        hex-tourney overrule league.db $game --winner none --reason 'a cat sat on the keys'
        for event in league tune sprt repeats marking; do
            hex-rate report $event.db -o $event.html
        done)");
    EXPECT_THAT(drive(folder, "read_players.mjs"), ExitsWith(0));
    EXPECT_THAT(
        text_without_scripts(folder.read("league.html")),
        AllOf(ContainsRegex("Elo.*ada \\(annulled\\)"), HasSubstr("ada is annulled. It has")));
    EXPECT_THAT(text_without_scripts(folder.read("tune.html")),
                AllOf(HasSubstr("Gain over the starting values"), Not(HasSubstr("Model:"))));
}

TEST_P(ReadersPage, LetsAnArchiveBeSearchedSharedAndPrinted) {
    const Sandbox box;
    box.write("cups.jsonl", archive_of_cups());
    Random random(1);
    box.write("people.csv", DriftingPool(700, 4000, 4, {}, random).csv() +
                                "once,p1,once,2013-12-01\nnever,p1,,2013-12-01\n");
    write_csv(box / "crowd.csv",
              SimulatedPool::normal(1500, random).play_neighbours(6000, 50, random));
    box.must_run(R"(set -e
        hex-rate report cups.jsonl -o cups.html
        hex-rate report cups.jsonl --prior 2 --min-games 41 --max-games 50 --alias no=body \
            -o options.html
        hex-rate report cups.jsonl --player ann -o ann.html
        hex-rate report people.csv --model history -o people.html
        hex-rate report crowd.csv --by 16 --max-games 10 -o crowd.html)");
    EXPECT_THAT(drive(box, "read_archive.mjs"), ExitsWith(0));
}

TEST_P(ReadersPage, ShowsTheTurningPointsThatGamesHold) {
    const Sandbox box;
    box.write("games.sgf", "(;GM[11]SZ[5]PB[ada]PW[bo]RE[W+R];B[c3];W[d2];B[e5];W[b4])"
                           "(;GM[11]SZ[9]PB[bo]PW[ada]RE[W+R];B[e5]HXE[0.8 9];W[e3]HXE[0.2 9 e3 c4]"
                           ";B[a1]HXE[0.7 9];W[d5]HXE[0.9 9])");
    box.must_run("hex-analyze review games.sgf --evaluations -o reviewed.sgf && "
                 "hex-rate report reviewed.sgf -o reviewed.html && "
                 "hex-rate report games.sgf -o plain.html");
    EXPECT_THAT(drive(box, "read_turning_points.mjs"), ExitsWith(0));
}

TEST(Report, LeavesItsHintsToTheTerminal) {
    const Sandbox box;
    box.write("cups.jsonl", archive_of_cups());
    EXPECT_THAT(box.must_run("hex-rate table cups.jsonl").out,
                AllOf(HasSubstr("; --board selects one board."),
                      HasSubstr("separately, unless --alias joins them:")));
    EXPECT_THAT(text_without_scripts(box.must_run("hex-rate report cups.jsonl -o -").out),
                AllOf(HasSubstr("different boards (5x5, 7x7)."), HasSubstr("rated separately: ")));
}

TEST(Report, DatesLittleGolemsGamesAsTheRatingsDo) {
    const Sandbox box;
    std::string games;
    for (const auto& [number, event] : {std::pair{100'000, "hex.mc.2004.jan.1.1"},
                                        {200'000, "hex.ch.5.1.1"},
                                        {300'000, "hex.mc.2006.jan.1.1"}}) {
        games += fmt::format(R"({{"columns": 5, "rows": 5, "first": "a", "second": "b", )"
                             R"("moves": ["b2", "a1"], "winner": "first", "event": "{}", )"
                             R"("name": "game #{}"}})"
                             "\n",
                             event, number);
    }
    box.write("site.jsonl", games);
    EXPECT_THAT(box.must_run("hex-rate report site.jsonl -o -").out,
                ContainsRegex(R"("date":"c. 2005-01","day":200501..,"event":"hex.ch.5.1.1")"));
}

} // namespace hexarena::test
