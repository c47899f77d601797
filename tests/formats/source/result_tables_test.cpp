// Tables of results as experiments write them: other headings, counts of wins, JSON and twogtp.

#include "formats/games/registry.hpp"
#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/history.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

struct TableReading {
    ResultSet results;
    std::string wins;     ///< Such as `a 7, b 3`, and then `, 10 seatless` if any are.
    std::string findings; ///< Such as `3 bad-row; `.
    std::string messages;
};

TableReading read_table(std::string_view bytes, ResultSources sources = {}) {
    const test::Sandbox box;
    sources.source.sources = {box.write("input", bytes)};
    TableReading reading;
    reading.results = read_results(sources, [&](const Diagnostic& finding) {
                          reading.findings +=
                              fmt::format("{} {}; ", finding.position.line, finding.code);
                          reading.messages += finding.message;
                      }).results;
    std::map<std::string, double> wins;
    for (const RatedGame& game : reading.results.games()) {
        wins[reading.results.names()[game.first]] += game.first_score;
        wins[reading.results.names()[game.second]] += 1 - game.first_score;
    }
    for (const auto& [name, count] : wins) {
        reading.wins += fmt::format("{}{} {}", reading.wins.empty() ? "" : ", ", name, count);
    }
    if (reading.results.seatless() > 0) {
        reading.wins += fmt::format(", {} seatless", reading.results.seatless());
    }
    return reading;
}

void expect_wins(std::string_view bytes, std::string_view wins, std::string_view findings = "",
                 const ResultSources& sources = {}) {
    const TableReading reading = read_table(bytes, sources);
    EXPECT_EQ(reading.wins, wins) << bytes;
    EXPECT_EQ(reading.findings, findings) << bytes;
}

ResultSources with_columns(std::string_view text) {
    ResultSources sources;
    sources.source.table.take_columns(text);
    return sources;
}

constexpr std::string_view twogtp_head =
    "# Black: a\n# White: b\n# Size: "
    "5\n#\n#GAME\tRES_B\tRES_W\tRES_R\tALT\tDUP\tLEN\tERR\tERR_MSG\n";

TEST(ResultTables, OnlySomeHeadingsAreSeats) {
    expect_wins("Id,RedPlayer,BluePlayer,Winner\n1,a,b,Red\n2,b,a,Blue\n3,a,b,B\n", "a 2, b 1");
    expect_wins("white_name,black_name,result\nb,a,B+R\na,b,W+\na,b,b\n", "a 2, b 1");
    expect_wins("GameNum,WinnerName,Agent1,Agent2\n1,a,a,b\n2,b,a,b\n3,a,b,a\n4,CRASH,a,b\n",
                "a 2, b 1, 3 seatless");
    expect_wins("name,agent_id,agent,opponent,winner\nrun,7,a,b,a\n", "a 1, b 0, 1 seatless");
    expect_wins("Loser;Winner\nb;a\na;b\nb;a\n", "a 2, b 1, 3 seatless");
    expect_wins("player1,player2,starter,winner\na,b,b,a\n", "a 1, b 0, 1 seatless");
    expect_wins("agent1,agent2,winner\na,b,first\na,b,Red\n", "",
                "2 unknown-winner; 3 unknown-winner; ");
}

TEST(ResultTables, OtherHeadingsAreMappedByAFlagThatTheRefusalNames) {
    const std::string_view table = "Eins;Zwei;Sieger\na;b;b\n";
    EXPECT_EQ(read_table(table).findings, "1 unclear-columns; ");
    EXPECT_THAT(read_table(table).messages,
                testing::AllOf(testing::HasSubstr("Sieger"), testing::HasSubstr("--columns")));
    const ResultSources mapped = with_columns("first=eins,second=Zwei,winner=Sieger");
    expect_wins(table, "a 0, b 1", "", mapped);
    expect_wins(R"({"Eins": "a", "Zwei": "b", "Sieger": "b"})", "a 0, b 1", "", mapped);
    expect_wins("first,second,winner\na,b,b\n", "a 0, b 1", "2 unused-columns; ", mapped);
    for (const char* text : {"first=a", "victor=a", "winner", "first=a,second=A"}) {
        EXPECT_THROW(with_columns(text), UsageError) << text;
    }
}

TEST(ResultTables, ANumberIsAWinnerOnlyByItsCode) {
    const std::string_view table = "player1,player2,winner\na,b,1\na,b,1.0\na,b,0\n";
    expect_wins(table, "", "2 unknown-winner; 3 unknown-winner; 4 unknown-winner; ");
    ResultSources sources;
    sources.source.table.take_winner_codes("0,1");
    expect_wins(table, "a 1, b 2", "", sources);
}

TEST(WinCounts, AreReadWithOrWithoutSeats) {
    for (
        const std::string_view table :
        {"Agent,Opponent,Total Games,Total Wins,Win Rate (%)\na,b,20,14,70.00\n",
         "Summary\n\nPLAYER 1;PLAYER 2;P2 WINS;P1 WINS\na;b;6,0;14.0\n",
         "| player | opponent | W | L |\n|---|---|--:|--:|\n| a | b | 14 | 6 |\n",
         "winner,loser,count\na,b,14\nb,a,6\n",
         R"({"run": {"seed": 1}, "rows": [{"model_a": "a", "model_b": "b", "wins_a": 14, "wins_b": 6}]})"}) {
        expect_wins(table, "a 14, b 6, 20 seatless");
    }
    expect_wins(
        R"([{"black_name": "a", "white_name": "b", "black_wins": 8, "white_wins": 2, "moves": 200},
                    {"black_name": "b", "white_name": "a", "black_wins": 2, "white_wins": 8, "moves": 200}])",
        "a 16, b 4");
    const TableReading reading =
        read_table("agent,opponent,wins,losses,draws,games\na,b,3,1,2,9\n");
    EXPECT_EQ(reading.wins, "a 4, b 2, 6 seatless");
    EXPECT_EQ(reading.results.left_out().at(LeftOut::undecided), 3);
}

TEST(WinCounts, DoubtfulOnesAreRefused) {
    expect_wins("agent,opponent,wins,games\na,b,5,4\na,b,-1,4\na,b,1.5,4\na,b,1,1.000\na,b,,4\na,b,"
                "1,1e12\nTotal,,1,1\na,b,1,\"1,001\"\n",
                "a 1, b 1000, 1001 seatless",
                "2 bad-count; 3 bad-count; 4 bad-count; 5 bad-count; 6 bad-count; 7 too-large; 8 "
                "not-a-result; ");
    expect_wins("black,white,black_wins,white_wins\na,b,1,0\na,b,10000000,0\n", "a 1, b 0",
                "3 too-large; ");
    for (const std::string_view table :
         {"player,matches,wins\na,10,6\n", "black,white,wins,games\na,b,1,2\n",
          "agent1,agent2,p1_wins,p2_wins\na,b,1,2\n",
          "first,second,winner,first_wins,second_wins\na,b,a,2,1\n"}) {
        expect_wins(table, "", "1 unclear-columns; ");
    }
}

TEST(WinCounts, APairingFromBothSidesCountsOnce) {
    const std::string table = "player,opponent,wins,losses\na,b,7,3\nb,a,3,7\n";
    expect_wins(table, "a 7, b 3, 10 seatless", "3 both-sides; ");
    expect_wins(table, "a 14, b 6, 20 seatless", "3 both-sides; ",
                {.results = {.keep_repeats = true}});
    expect_wins(table + "a,c,1,0\nc,a,1,0\n", "a 15, b 6, c 1, 22 seatless", "5 both-sides; ");
    expect_wins("player,opponent,result\na,b,win\nb,a,loss\n", "a 1, b 0, 1 seatless",
                "3 both-sides; ");
}

TEST(WinCounts, RowsFromOneSeatAreDifferentGames) {
    const std::string table = "agent,opponent,seat,wins,losses\na,b,first,9,1\nb,a,";
    expect_wins(table + "first,1,9\n", "a 18, b 2, 20 seatless");
    expect_wins(table + "second,1,9\n", "a 9, b 1, 10 seatless", "3 both-sides; ");
}

TEST(WinCounts, ACountBesideAWinnerIsNeverPassedOverInSilence) {
    const std::string table = "black,white,winner,count\na,b,a,14\na,b,b,6\n";
    expect_wins(table, "a 1, b 1", "2 unused-columns; ");
    expect_wins(table, "a 14, b 6", "", with_columns("games=count"));
}

TEST(WinCounts, InAFolderDoNotRepeatTheGamesThatTheySumUp) {
    const test::Sandbox box;
    const std::string summary =
        box.write("1.csv", "player,opponent,wins,losses\nB,a,0,1\nc,a,2,1\n");
    const std::string record = box.write("2.sgf", "(;GM[11]SZ[2]PB[a]PW[b];B[a1];W[b1];B[a2])");
    const auto games_in = [](const ResultSources& sources) {
        return read_results(sources, [](const Diagnostic&) {}).results.games().size();
    };
    EXPECT_EQ(games_in({{.sources = {box.path()}}}), 4U);
    EXPECT_EQ(games_in({{.sources = {box.path()}}, {.keep_repeats = true}}), 5U);
    EXPECT_EQ(games_in({{.sources = {summary, record}}}), 5U);
}

/// Records in which `a` beats `b` from each seat on 1 May, and `a` opens and loses to `c`.
class TableBesideRecords : public testing::Test {
protected:
    TableBesideRecords() {
        box.write("m.sgf", "(;GM[11]SZ[2]PB[a]PW[b]DT[2024-05-01];B[a1];W[b1];B[a2])"
                           "(;GM[11]SZ[2]PB[b]PW[a]DT[2024-05-01];B[a1];W[a2];B[b2];W[b1])"
                           "(;GM[11]SZ[2]PB[a]PW[c];B[a1];W[a2];B[b2];W[b1])");
    }

    /// The number of rated games, which must not depend on which file is read first.
    std::size_t games_with(std::string_view table, ResultSources sources = {}) {
        sources.source.sources = {box.path()};
        std::set<std::size_t> counts;
        for (const char* name : {"a.csv", "z.csv"}) {
            const std::string path = box.write(name, table);
            findings.clear();
            counts.insert(
                read_results(sources, [&](const Diagnostic& finding) { findings += finding.code; })
                    .results.games()
                    .size());
            std::filesystem::remove(path);
        }
        EXPECT_EQ(counts.size(), 1U) << table;
        return *counts.begin();
    }

    test::Sandbox box;
    std::string findings;
};

TEST_F(TableBesideRecords, CountsNoGameThatItListsAgain) {
    const std::string all = "player1,player2,winner\na,b,a\nb,a,a\nA,c,c\n";
    EXPECT_EQ(games_with(all), 3U);
    EXPECT_EQ(findings, "summary");
    EXPECT_EQ(games_with(all + "a,b,b\na,d,d\n"), 5U);
    EXPECT_EQ(games_with("winner,loser\na,b\na,b\nc,a\n"), 3U);
    EXPECT_EQ(games_with("first,second,winner,date\na,b,a,2024-05-01\na,c,c,2024-05-02\n"), 3U);
    EXPECT_EQ(games_with("first,second,winner\nold,b,old\n", {.results = {{{"old", "a"}}}}), 3U);
    EXPECT_EQ(games_with(all, {.source = {.selection = {.results = {"first"}}}}), 1U);
    EXPECT_EQ(games_with(all, {.results = {.keep_repeats = true}}), 6U);
}

TEST_F(TableBesideRecords, IsMatchedHoweverLongItIs) {
    std::string table = "first,second,winner\na,b,a\n";
    for (int game = 0; game < 250'000; ++game) {
        table += "x,y,x\n";
    }
    EXPECT_EQ(games_with(table + "b,a,a\na,c,c\n"), 250'003U);
}

TEST_F(TableBesideRecords, CountsWholeIfItHasOtherGames) {
    EXPECT_EQ(games_with("first,second,winner\na,b,a\nb,a,b\na,c,c\n"), 6U);
    EXPECT_EQ(findings, "");
    EXPECT_EQ(games_with("first,second,winner,date\na,b,a,2024-05-02\n"), 4U);
    const std::string named = box.write("table.csv", "first,second,winner\na,b,a\n");
    const ResultSources sources{{.sources = {named, box.path() / "m.sgf"}}};
    EXPECT_EQ(read_results(sources, [](const Diagnostic&) {}).results.games().size(), 4U);
}

TEST(ResultTables, RateNoWinOverAnAgentThatWasNeverLoaded) {
    expect_wins("player1,player2,winner,win_method\na,b,a,WIN\na,b,b,EndState.FAILED_LOAD\n",
                "a 1, b 0");
}

TEST(WinCounts, HaveNoOrderAndNoPairs) {
    const ResultSet results =
        read_table("black,white,black_wins,white_wins\na,b,30,10\nb,a,20,20\n",
                   {.results = {.assume_pairs = true}})
            .results;
    EXPECT_TRUE(results.pairs().empty());
    EXPECT_THROW(replay_sprt(results, {}), UsageError);
    const RatingList list = rate(results, {});
    EXPECT_EQ(list.copies, 0);
    EXPECT_EQ(rating_history(results, list, {}, ErrorMethod::none).steps.size(), 1U);
    EXPECT_THROW(rating_history(results, list, {.games_per_step = 10}, ErrorMethod::none),
                 UsageError);
}

TEST(WinCounts, ThoseWithoutSeatsLeaveTheAdvantageAlone) {
    const std::string seated =
        R"({"black": "a", "white": "b", "black_wins": 300, "white_wins": 100, "date": "2020"}
{"black": "b", "white": "a", "black_wins": 300, "white_wins": 100, "date": "2020"}
)";
    const std::string seatless =
        R"({"agent": "b", "opponent": "c", "wins": 900, "games": 1000, "date": "2020"}
{"agent": "a", "opponent": "c", "wins": 900, "games": 1000, "date": "2020"})";
    const ResultSet mixed = read_table(seated + seatless).results;
    for (const RatingModel model : {RatingModel::constant, RatingModel::history}) {
        const Fit alone = rate(read_table(seated).results, {.model = model}).fit;
        const Fit fit = rate(mixed, {.model = model}).fit;
        EXPECT_NEAR(fit.advantage.elo, alone.advantage.elo, 2);
        EXPECT_NEAR(fit.advantage.se, alone.advantage.se, 0.5);
    }
    const Fit fit = rate(mixed, {}).fit;
    EXPECT_NEAR(fit.ratings[0].elo - fit.ratings[2].elo, 400 * std::log10(9.0), 3);
    EXPECT_FALSE(rate(read_table(seatless).results, {}).fit.advantage_fitted);
    expect_wins(seatless, "", "", {.source = {.selection = {.results = {"first"}}}});
}

TEST(ResultTables, VeryManyGamesOfFewPlayersShareTheirMatchups) {
    ResultSet results;
    for (int game = 0; game < 120'000; ++game) {
        results.add({.players = {{game % 2 == 0 ? "a" : "b", game % 2 == 0 ? "b" : "a"}}},
                    game % 6 == 0 ? 1.0F : 0.0F);
    }
    const Tally tally = results.tally();
    ASSERT_EQ(tally.matchups.size(), 2U);
    EXPECT_EQ(tally.matchups[0].games, 60'000);
    EXPECT_EQ(tally.matchups[0].first_wins, 20'000);
    EXPECT_EQ(tally.matchups[1].first_wins, 0);
}

TEST(JsonResults, ABadLineHidesNoOther) {
    expect_wins("{\"winner\":\"a\",\"loser\":\"b\"}\n{\"winner\":\"a\",\n{\"winner\":\"b\","
                "\"loser\":\"a\"}\n"
                "{\"loser\":\"a\"}\n{\"winner\":\"a\n{\"loser\":\"b\",\"winner\":\"a\"}\n",
                "a 2, b 1, 3 seatless", "2 bad-row; 4 bad-row; 5 bad-row; ");
}

TEST(JsonResults, AreReadAsPythonWritesThem) {
    expect_wins(R"(// run 1
[{"black": "NaN", "white": "b", "winner": "NaN", "moves": "9", "loss": NaN, "gain": -Infinity},
 {"black": "NaN", "white": "b", "winner": NaN},
 {"white": "b", "moves": 9}])",
                "NaN 1, b 0", "3 bad-row; 4 bad-row; ");
}

TEST(TwogtpResults, SurviveASpreadsheet) {
    expect_wins(
        "# Black: a;;\n# White: b;;\nRES_W;\"RES_B\";ALT;#GAME\nW+;W+;1.0;0\n;;;\n#B+;B+;0;1\n",
        "a 0, b 1", "6 not-a-result; ");
}

TEST(ResultTables, AreKnownToHoldNoGames) {
    for (const std::string_view bytes :
         {twogtp_head, std::string_view("Agent,Opponent,Games,Wins\na,b,2,1\n"),
          std::string_view(
              R"([{"black": "a", "white": "b", "black_wins": 1, "white_wins": 2, "moves": 9}])")}) {
        ByteStream stream(bytes);
        TextStream text(stream);
        ASSERT_NE(recognise_format(text), nullptr) << bytes;
        EXPECT_FALSE(holds_games(text)) << bytes;
    }
}

TEST(TwogtpResults, BIsAlwaysTheBlackProgram) {
    const TableReading reading = read_table(
        std::string(twogtp_head) +
        "0\tB+R\tB+R\t?\t0\t-\t9\t0\t\n1\tB+R\tB+R\t?\t1\t-\t10\t0\t\n2\tB+\tB+\tW+\t0\t-\t10\t0\n"
        "3\tB+\tW+\t?\t1\t-\t9\t0\t\n4\tB+\tB+\t?\t0\t-\t9\t1\tcrashed\n5\tB+\n");
    EXPECT_EQ(reading.wins, "a 2, b 1");
    EXPECT_EQ(reading.findings, "9 no-agreed-result; 10 no-agreed-result; 11 bad-row; ");
    EXPECT_EQ(reading.results.names()[reading.results.games().at(1).first], "b");
}

TEST(TwogtpResults, DuplicatesAreCopiesAndRecordsCountOnce) {
    std::string table(twogtp_head);
    for (int game = 0; game < 6; ++game) {
        table += fmt::format("{}\tB+\tB+\t?\t0\t{}\t9\t0\t\n", game, game == 0 ? "-" : "0");
    }
    const RatingList list = rate(read_table(table).results, {});
    EXPECT_EQ(list.games, 6);
    EXPECT_EQ(list.copies, 5);
    const test::Sandbox box;
    box.write("run/m.dat", table);
    box.write("run/m-0.sgf", "(;GM[11]SZ[3]PB[a]PW[b]RE[B+];B[b2];W[a1];B[b1];W[resign])");
    const ResultSources folder{.source = {.sources = {box.path() / "run"}}};
    EXPECT_EQ(read_results(folder, [](const Diagnostic&) {}).results.games().size(), 6U);
}

} // namespace
} // namespace hexarena
