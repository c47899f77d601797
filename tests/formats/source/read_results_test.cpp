#include "formats/source/read_results.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

struct Reading {
    ResultSet results;
    std::string games;    ///< Such as `a b 1; b a 0.5; `.
    std::string findings; ///< Such as `3 bad-row; `.
};

Reading read_path(const std::filesystem::path& path, ResultSources sources = {}) {
    Reading reading;
    sources.source.sources = {path};
    reading.results = read_results(sources, [&](const Diagnostic& finding) {
                          reading.findings +=
                              fmt::format("{} {}; ", finding.position.line, finding.code);
                      }).results;
    for (const RatedGame& game : reading.results.games()) {
        reading.games += fmt::format("{} {} {}; ", reading.results.names()[game.first],
                                     reading.results.names()[game.second], game.first_score);
    }
    return reading;
}

Reading read_bytes(std::string_view bytes, const ResultSources& sources = {}) {
    const test::Sandbox box;
    return read_path(box.write("input", bytes), sources);
}

void expect_reading(std::string_view bytes, std::string_view games,
                    std::string_view findings = "") {
    const Reading reading = read_bytes(bytes);
    EXPECT_EQ(reading.games, games) << bytes;
    EXPECT_EQ(reading.findings, findings) << bytes;
}

constexpr std::string_view benzene_results =
    "# Game results file\n#\n# GAME\tROUND\tOPENING\tBLACK\tWHITE\tRES_B\tRES_W\tLENGTH\tTIME_B\t"
    "TIME_W\tERR\tERR_MSG\n#\n# Date: 2011-11-20 10:00:00 MST\n"
    "0000\t0\ta2\tmo\two\tB+\tB+\t31\t1.0\t2.0\t0\t\n"
    "0001\t0\ta2\two\tmo\tW+\t?\t30\t1.0\t2.0\t0\t\n"
    "0002\t0\ta3\tmo\two\tB+\tW+\t31\t1.0\t2.0\t0\t\n"
    "0003\t0\ta3\two\tmo\t?\t?\t5\t1.0\t2.0\t1\tprogram died\n";

} // namespace

TEST(CsvResults, ReadsWhatSpreadsheetsSave) {
    for (const std::string_view bytes : {
             "first,second,winner\nZoë,b,Zoë\nb,Zoë,Zoë",
             "\uFEFFFirst;Second;WINNER\r\nZoë;b;Zoë\r\n;;\r\n\r\nb;Zoë;Zoë\r\n",
             "Club night, week "
             "3\n,,\n\"winner\",note,second,first\nZoë,\"x\n\"\"y\",b,Zoë\nZoë,,Zoë,b\n",
             "first\tsecond\twinner\n Zoë\u00A0\tb\tzoë\nfirst\tsecond\twinner\n# "
             "note\nb\tZoë\tsecond\n",
             "first,second,winner\nZoe\u0308,b,ZOË\nb,Zoë,Zoe\u0308\n",
             "black,white,winner\nZoë,b,Black\nb,Zoë,white\n",
             "first,second,result\nZoë,b,1-0\nb,Zoë,0-1\n",
         }) {
        expect_reading(bytes, "Zoë b 1; b Zoë 0; ");
    }
    expect_reading(
        "sep=;\n;First player;Second player;Winner;\n1;Zo\xeb;b;Zo\xeb;\r2;b;Zo\xeb;Zo\xeb;\r",
        "Zoë b 1; b Zoë 0; ", "3 bad-charset; ");
}

TEST(CsvResults, ANameComesBeforeAnyWord) {
    expect_reading("first,second,winner\nsecond,draw,second\na,draw,draw\na,b,draw\na,A,A\n",
                   "second draw 1; a draw 0; a b 0.5; a A 0; ");
}

TEST(CsvResults, NamesTheCauseOfEachDoubt) {
    expect_reading("first,second,winner\na,b,c\na,b\nx,a,b,a\n\"a,b,a\nb,a,a\nTotal,,\n", "b a 0; ",
                   "2 unknown-winner; 3 bad-row; 4 bad-row; 5 open-quote; 7 not-a-result; ");
    expect_reading("black,white,result\na,b,1-0\n", "", "2 unknown-winner; ");
    for (const std::string_view bytes :
         {"first,second,score\na,b,1\n", "winner,turns\na,9\n", "a,b,a\nb,a,a\n",
          "first,second,winner,winner\na,b,a,b\n"}) {
        expect_reading(bytes, "", "1 unclear-columns; ");
    }
}

TEST(CsvResults, NeverGuessesTheOrderOfADate) {
    const std::string bytes = "first,second,winner,date\na,b,a,01/02/2024\n";
    EXPECT_EQ(read_bytes(bytes).findings, "2 unclear-date; ");
    EXPECT_EQ(read_bytes(bytes).results.games()[0].day, no_day);
    const auto day = [](const std::string& file, DateOrder order) {
        return read_bytes(file, {.date_order = order}).results.games().back().day;
    };
    EXPECT_EQ(day(bytes, DateOrder::day_first), 20240201);
    EXPECT_EQ(day(bytes, DateOrder::month_first), 20240102);
    EXPECT_EQ(day(bytes + "a,b,a,3.2.2024\n", DateOrder::unknown), 20240203);
    EXPECT_EQ(day(bytes + "a,b,a,3-Feb-2024\n", DateOrder::unknown), 20240203);
    EXPECT_EQ(day(bytes + "a,b,a,\"February 3, 2024\"\n", DateOrder::unknown), 20240203);
}

TEST(PgnResults, ReadsHeadersWhateverTheMovesHold) {
    expect_reading(
        "[Event \"x\"]\n[White \"a \\\"b\\\"\"]\n[Black \"c]\"]\n[Result \"1/2-1/2\"]\n\n"
        "1. e4 {1-0\n[%clk 1]} e5 ; 0-1\n1/2-1/2\n\n"
        "[Result \"0-1\"] [Black \"d\"][White \"e\"]\n"
        "[White \"d\"]\r\n\r\n[Black \"e\"]\r\n\r\n1. a1 1-0 {never closed\n"
        "[White \"d\"]\n[Black \"e\"]\n[Result \"*\"]\n*\n"
        "[White \"?\"]\n[Black \"e\"]\n[Result \"1-0\"]\n",
        "a \"b\" c] 0.5; e d 0; d e 1; ");
}

TEST(PgnResults, ABadGameHidesNoOther) {
    expect_reading("[White \"a\"][Black \"b\"][Result \"1-0\"]\n0-1\n"
                   "[White \"a\"][Black \"b\"][Result \"2-0\"]\n*\n"
                   "[White \"a\"][Result \"1-0\"]\n1-0\n"
                   "[White \"a\"]\n[Black \"b\n1-0\n"
                   "[White \"a\"][Black \"b\"][Result \"1-0\"]\n",
                   "a b 1; ", "1 result-mismatch; 3 bad-result; 5 missing-tag; 8 bad-tag; ");
}

TEST(BenzeneResults, CountsOnlyUndisputedGamesAndFindsTheirPairs) {
    expect_reading(benzene_results, "mo wo 1; wo mo 0; ",
                   "8 no-agreed-result; 9 no-agreed-result; ");
    const ResultSet results = read_bytes(benzene_results).results;
    EXPECT_EQ(results.pairs().size(), 1U);
    EXPECT_EQ(results.games()[0].day, 20111120);
    EXPECT_EQ(results.left_out().at(LeftOut::undecided), 2);
}

TEST(BenzeneResults, AGameWithItsRecordBesideItCountsOnce) {
    const test::Sandbox box;
    box.write("run/results", benzene_results);
    box.write("run/0000.sgf", "(;GM[11]SZ[3]PB[mo]PW[wo]RE[B+];B[b2];W[a1];B[b1];W[resign])");
    const Reading reading = read_path(box / "run");
    EXPECT_EQ(reading.games, "mo wo 1; wo mo 0; ");
    EXPECT_EQ(reading.results.left_out().at(LeftOut::repeated), 1);
}

TEST(ReadResults, MergesRecordsAndNeverRows) {
    const std::string record =
        "(;GM[11]SZ[3]PB[a]PW[b]C[\nfirst,second,winner\n];B[b2];W[a1];B[b1];W[resign])";
    expect_reading(record + record, "a b 1; ");
    EXPECT_EQ(read_bytes(record + record, {.results = {.keep_repeats = true}}).games,
              "a b 1; a b 1; ");
    ResultSources unique;
    unique.source.selection.unique = true;
    EXPECT_EQ(read_bytes("first,second,winner\na,b,a\na,b,a\n", unique).games, "a b 1; a b 1; ");
}

TEST(ReadResults, SurvivesAnyCutOfAFile) {
    for (const std::string_view whole :
         {benzene_results, std::string_view("first;second;winner\n\"a\n\"\"\";b;b\n"),
          std::string_view("[White \"a\\\\\"]\n[Black \"b\"]\n{x} 0-1\n")}) {
        const std::string games = read_bytes(whole).games;
        for (std::size_t length = 0; length < whole.size(); ++length) {
            EXPECT_THAT(games, StartsWith(read_bytes(whole.substr(0, length)).games));
        }
    }
}

} // namespace hexarena
