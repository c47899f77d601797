// Events that are made with `init`, and whose games are entered.

#include "tests/e2e/hex-tourney/checks.hpp"
#include "tests/support/olympiad.hpp"

namespace hexarena::test {
namespace {

void init_event(const League& league, const std::string& settings,
                const std::vector<std::string>& names) {
    std::vector<std::string> entries(names.size());
    std::ranges::transform(names, entries.begin(), [](const std::string& name) {
        return R"({"name": ")" + name + R"(", "external": true})";
    });
    league.configure(settings, entries);
    league.must_run("hex-tourney init t.json");
}

/// A sheet from words such as "aba", which name the first player, the second and the winner.
std::string sheet_of(std::string_view games, int first_round = 1) {
    std::string text = "first,second,winner,round\n";
    for (const std::string_view game : split_words(games)) {
        text += fmt::format("{},{},{},{}\n", game[0], game[1], game[2], first_round++);
    }
    return text;
}

Ran enter_sheet(const League& league, std::string_view games, int first_round = 1) {
    league.write("sheet.csv", sheet_of(games, first_round));
    return league.run("hex-tourney enter t.db sheet.csv");
}

std::vector<int> score_of_final(const League& league) {
    std::vector<int> wins = status_of(league)["rounds"].back()["matches"].at(0)["wins"];
    std::ranges::sort(wins, std::greater());
    return wins;
}

} // namespace

TEST(EnteredSheets, NeedSingleGamesWithTheirSeats) {
    const League league(R"("board": 3)", {fake("a"), fake("b")});
    league.must_run("hex-tourney init t.json");
    league.write("counts.csv", "black,white,black_wins,white_wins\na,b,1,0\n");
    league.write("agents.csv", "agent1,agent2,winner\na,b,a\n");
    const std::string enter = "hex-tourney enter t.db ";
    EXPECT_THAT(league.run(enter + "counts.csv").err, HasSubstr("only single games"));
    EXPECT_THAT(league.run(enter + "agents.csv").err, HasSubstr("--columns"));
    EXPECT_TRUE(league.games().empty());
    league.must_run(enter + "agents.csv --columns first=agent1,second=agent2");
    EXPECT_EQ(league.games().size(), 1U);
}

TEST(Init, StartsNothingAndNeedsNoProgramYet) {
    const League league(
        R"("board": 3, "format": "swiss", "report": "live.html")",
        {entry("a", "./a", R"("build": "printf '#!/bin/sh\\nexec fake-engine' >a; chmod +x a")"),
         fake("b", "mark=started")});
    ASSERT_THAT(league.run("hex-tourney init t.json"), ExitsWith(0));
    EXPECT_EQ(league.run("ls").out, "live.html\nt.db\nt.json\n");
    EXPECT_EQ(status_of(league)["rounds"].at(0)["matches"].at(0)["games_left"], 2);
    ASSERT_THAT(enter_sheet(league, "bab"), ExitsWith(0));
    ASSERT_THAT(league.play(), ExitsWith(0));
    EXPECT_THAT(essence_of(league.games()), ElementsAre("b a  b", StartsWith("a b ")));
    EXPECT_THAT(league.run("hex-tourney init t.json").err, HasSubstr("2 games stored"));
}

TEST(External, ARunPlaysTheOthersAndLeavesItsGamesToBeEntered) {
    const League league(R"("board": 3, "on_failure": "forfeit")",
                        {fake("a"), fake("b"), R"({"name": "x", "external": true})"});
    const Ran ran = league.play();
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err, HasSubstr("4 games with external entrants wait to be entered"));
    EXPECT_THAT(events_of(league), IsEmpty());
    ASSERT_THAT(enter_sheet(league, "xax axx xbx bxx"), ExitsWith(0));
    EXPECT_THAT(champions_of(league), ElementsAre("x"));
    EXPECT_THAT(league.play(), ExitsWith(0));

    league.configure("", {fake("a"), fake("x", "", R"("external": true)")});
    EXPECT_THAT(league.play().err, HasSubstr("cannot apply to an external entrant"));
}

TEST(Entering, EitherPlayerMayOpenAMatch) {
    for (const auto& [games, score] : std::vector<std::pair<std::string, std::vector<int>>>{
             {"aba baa aba baa aba", {5, 0}},
             {"baa aba baa aba baa", {5, 0}},
             {"aba baa baa aba bab aba", {5, 1}},
             {"aba baa aba baa bab aba", {5, 1}},
             {"baa aba aba baa abb baa", {5, 1}},
             {"aba baa aba baa aba bab bab bab bab bab", {5, 0}},
             {"aba bab aba bab aba bab aba baa bab bab", {5, 3}},
             {"aba bab aba bab aba baa aba bab bab bab", {5, 2}}}) {
        const League league;
        init_event(league, R"("format": "knockout", "games": 8)", {"a", "b"});
        ASSERT_THAT(enter_sheet(league, games), ExitsWith(0));
        EXPECT_THAT(champions_of(league), ElementsAre("a")) << games;
        EXPECT_EQ(score_of_final(league), score) << games;
    }
}

TEST(Entering, ARunGoesOnWithTheOtherSeatAndTakesUpGamesThatCameEarly) {
    const League league(R"("board": 3, "openings": "none", "playoffs": 1)",
                        {fake("a", "resigns=b"), fake("b", "resigns=b"), fake("c", "resigns=bw")});
    league.must_run("hex-tourney init t.json");
    ASSERT_THAT(enter_sheet(league, "bab aba bab abb acc caa cbb"), ExitsWith(0));
    ASSERT_THAT(league.play(), ExitsWith(0));
    // b resigns its last game as Black, so that a, b and c have 2 points each.
    EXPECT_EQ(column_of(status_of(league), "points"), (Column{{"a", 2}, {"b", 2}, {"c", 2}}));
    EXPECT_THAT(events_of(league), HasSubstr("now counts as a scheduled game (Playoff 1)"));
    EXPECT_EQ(league.games().size(), 12U);
}

TEST(Entering, AReplayedPlaceTakesOnlyANewGame) {
    const League league;
    init_event(league, R"("playoffs": 1)", {"a", "b"});
    enter_sheet(league, "aba bab aba baa");
    league.must_run("hex-tourney replay t.db 1");
    EXPECT_EQ(status_of(league)["games_left"], 1);
    enter_sheet(league, "abb", 9);
    EXPECT_EQ(essence_of(league.games()).at(0), "a b  b");
    league.must_run("hex-tourney overrule t.db 1 --winner a --reason appeal");
    EXPECT_EQ(score_of_final(league), (std::vector{2, 0}));
    EXPECT_EQ(column_of(status_of(league), "points"), (Column{{"a", 1}, {"b", 1}}));
}

TEST(Entering, KeepsARecordsDateRoundCommentsAndVariations) {
    const League league;
    init_event(league, R"("board": 5)", {"a", "b"});
    league.write("game.sgf",
                 R"((;FF[4]GM[11]AP[HexGui:0.9]SZ[5]PB[a]PW[b]RE[B+R]EV[Leiden]RO[Game 3]
        DT[2017-07-02]GC[the line dropped]PC[Leiden];B[a2]C[naïve \] opening];W[swap-pieces]
        (;W[c3]LB[d4:x]C[best];B[b2])(;W[e5]C[worse])))");
    league.must_run(
        "hex-tourney enter t.db game.sgf; hex-tourney overrule t.db 1 --winner b --reason x");
    const std::string exported =
        league.must_run("hex-record convert t.db --to sgf | tee out.sgf").out;
    for (const char* part :
         {"EV[Leiden]", "RO[Game 3]", "DT[2017-07-02]", "GC[the line dropped]", "PC[Leiden]",
          "B[a2]C[naïve \\] opening]", "LB[d4:x]", "C[best]", "B[e5]C[worse]", "RE[W+"}) {
        EXPECT_THAT(exported, HasSubstr(part));
    }
    EXPECT_THAT(league.run("hex-record validate --strict out.sgf t.db"), ExitsWith(0));
    EXPECT_THAT(league.run("hex-tourney games t.db --format csv").out, HasSubstr("2017-07-02"));
}

TEST(Entering, TakesASheetAsASpreadsheetSavesIt) {
    const League league;
    init_event(league, R"("board": 13, "games": 6)", {"Ada", "Bo"});
    league.write(
        "sheet.csv",
        "\xEF\xBB\xBF"
        "Our final;;;\r\n\r\nDate;Player 1;Player 2;Result\r\n"
        "31.7.2018;ada;BO;1-0\r\n31.7.2018;Ada;Bo;ada\r\n31.7.2018;Bo;Ada;second\r\n;Bo;Ada;\r\n");
    const Ran ran = league.run("hex-tourney enter t.db sheet.csv");
    ASSERT_THAT(ran, ExitsWith(0));
    EXPECT_THAT(ran.err, HasSubstr("Bo - Ada has no winner yet"));
    EXPECT_EQ(league.games().at(0).date, "2018-07-31");
    const json status = status_of(league);
    EXPECT_EQ(column_of(status, "points"), (Column{{"Ada", 3}, {"Bo", 0}}));
    EXPECT_EQ(status["ratings"]["games"], 3);
    EXPECT_EQ(status["repeats"], 0);
    EXPECT_EQ(printed_json(league, "hex-rate table t.db")["games"], 3);
    EXPECT_THAT(league.run("hex-record validate t.db"), ExitsWith(0));

    EXPECT_THAT(league.run("hex-tourney enter t.db sheet.csv").err, HasSubstr("stored already"));
    EXPECT_THAT(
        league.run("hex-tourney enter t.db -", "first,second,winner\nAda,Bo,draw\nBo,Ada,Bo\n").err,
        HasSubstr("is a draw"));
    league.write("dated.csv", "first,second,winner,date\nBo,Ada,Bo,01/02/2018\n");
    EXPECT_THAT(league.run("hex-tourney enter t.db dated.csv").err, HasSubstr("--dates dmy"));
    EXPECT_EQ(league.games().size(), 3U);
    league.must_run("hex-tourney enter t.db dated.csv --dates dmy");
    EXPECT_EQ(league.games().back().date, "2018-02-01");
}

TEST(Entering, AForfeitInASheetScoresAndIsNotRated) {
    const League league;
    init_event(league, "", {"a", "b"});
    league.write("sheet.csv", "first,second,winner,reason\na,b,a,Forfeit\nb,a,a,resignation\n");
    league.must_run("hex-tourney enter t.db sheet.csv");
    EXPECT_EQ(column_of(status_of(league), "forfeit_wins"), (Column{{"a", 1}, {"b", 0}}));
    EXPECT_EQ(status_of(league)["ratings"]["games"], 1);
    EXPECT_EQ(status_of(league)["standings"][0]["wins_against"]["b"], 1);
    EXPECT_EQ(printed_json(league, "hex-rate table sheet.csv")["games"], 1);
}

TEST(Entering, TakesTheExportedRowsOfAnotherTournament) {
    const League league(R"("board": 4, "games": 4)", {fake("a"), fake("b")});
    league.must_run("hex-tourney run t.json --db other.db; hex-tourney init t.json");
    league.must_run("hex-record convert other.db --to csv | hex-tourney enter t.db -");
    EXPECT_EQ(column_of(status_of(league), "points"),
              column_of(printed_json(league, "hex-tourney status other.db"), "points"));
    EXPECT_THAT(league.run("hex-record validate --strict t.db"), ExitsWith(0));
}

TEST(Entering, CountsNoResultTwice) {
    const League league;
    init_event(league, R"("board": 5, "games": 8)", {"a", "b"});
    enter_sheet(league, "aba baa");
    EXPECT_THAT(enter_sheet(league, "aba baa abb").err, HasSubstr("stored already, as game 1"));
    league.write("game.sgf", "(;GM[11]SZ[5]PB[b]PW[a]RO[2];B[a1];W[b2];B[resign])");
    EXPECT_THAT(league.run("hex-tourney enter t.db game.sgf").err,
                HasSubstr("stored already, as game 2"));
    EXPECT_EQ(league.games().size(), 2U);

    league.write("more.csv", sheet_of("abb bab", 3));
    league.write("more.sgf", "(;GM[11]SZ[5]PB[b]PW[a]RO[4];B[a1];W[resign])");
    EXPECT_THAT(league.run("hex-tourney enter t.db more.sgf more.csv").err,
                HasSubstr("same game as record 1"));
    league.must_run("hex-tourney enter t.db more.csv ./more.csv");
    EXPECT_EQ(league.games().size(), 4U);
}

TEST(Entering, CompletesARecordButNeverContradictsIt) {
    const League league;
    init_event(league, R"("board": 2)", {"a", "b"});
    league.write("open.sgf", "(;GM[11]SZ[2];B[a1];W[swap-pieces])");
    league.write("won.sgf", "(;GM[11]SZ[2];B[a1];W[b1];B[a2])");
    const std::string enter = "hex-tourney enter t.db --set first=b --set second=a ";
    EXPECT_THAT(league.run("hex-tourney enter t.db open.sgf").err, HasSubstr("--set first=NAME"));
    EXPECT_THAT(league.run(enter + "open.sgf").err, HasSubstr("--set winner=NAME"));
    EXPECT_THAT(league.run(enter + "won.sgf --set winner=a").err,
                HasSubstr("the first player has connected"));
    league.write("resigned.sgf", "(;GM[11]SZ[2]RE[B+R];B[a1];W[b1])");
    EXPECT_THAT(league.run(enter + "resigned.sgf --set winner=second").err, HasSubstr("overrule"));
    league.must_run(enter + "open.sgf --set winner=A");
    EXPECT_THAT(essence_of(league.games()), ElementsAre("b a a1 swap a"));
}

/// The tables are those of the events' reports.
TEST(Olympiad, TheRecordsOf2017And2018GiveThePublishedTables) {
    PATH_OR_SKIP(records, "HEXARENA_OLYMPIAD");
    struct Event {
        std::string settings;
        std::vector<OlympiadGame> games;
        std::map<std::string, int> wins;
        Column points;
    };
    const auto games = olympiad_events();
    for (const Event& event :
         std::vector<Event>{{R"("board": 11, "games": 8, "playoffs": 4)",
                             games[0],
                             {{"me", 7}, {"em", 5}, {"mh", 4}, {"eh", 3}},
                             {{"m", 12}, {"e", 12}, {"h", 0}}},
                            {R"("board": 13, "games": 8, "playoffs": 4)",
                             games[1],
                             {{"me", 6}, {"em", 2}, {"mh", 2}, {"eh", 4}},
                             {{"m", 14}, {"e", 10}, {"h", 0}}},
                            {R"("board": 11, "games": 8, "format": "knockout")",
                             games[2],
                             {{"me", 5}},
                             {{"m", 5}, {"e", 0}}},
                            {R"("board": 13, "games": 8, "format": "knockout")",
                             games[3],
                             {{"me", 5}},
                             {{"m", 5}, {"e", 0}}}}) {
        const League league;
        const bool has_third = event.points.size() == 3;
        init_event(league, event.settings,
                   has_third ? std::vector<std::string>{"m", "e", "h"}
                             : std::vector<std::string>{"m", "e"});
        for (const OlympiadGame& game : event.games) {
            league.must_run(fmt::format("hex-tourney enter t.db {} --line longest --set first={} "
                                        "--set second={} --set winner={} --set round={}",
                                        shell_word(*records / game.file), game.first, game.second,
                                        game.winner, game.round));
        }
        league.must_run(has_third ? "hex-tourney withdraw t.db h --forfeit" : ":");
        const json status = status_of(league);
        std::map<std::string, int> wins;
        for (const json& line : status["standings"]) {
            for (const auto& [opponent, count] : line["wins_against"].items()) {
                if (count != 0) {
                    wins[line["name"].get<std::string>() + opponent] = count;
                }
            }
        }
        EXPECT_EQ(wins, event.wins) << event.settings;
        EXPECT_EQ(column_of(status, "points"), event.points) << event.settings;
        EXPECT_THAT(champions_of(league), ElementsAre("m")) << event.settings;
    }
}

} // namespace hexarena::test
