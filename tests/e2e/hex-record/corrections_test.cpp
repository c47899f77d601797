#include "tests/support/harness.hpp"
#include "tests/support/olympiad.hpp"

namespace hexarena::test {
namespace {

class CorrectedArchive : public testing::Test, protected Sandbox {
protected:
    CorrectedArchive() {
        must_run("mkdir -p games/2017 games/2018");
        write("games/2017/1.sgf", sgf("", side_swap));
        write("games/2018/1.sgf", sgf("C[A chain.]", first_connects));
    }

    static std::string sgf(const std::string& root, const std::string& moves) {
        return "(;FF[4]GM[11]AP[HexGui:0.9.GIT]SZ[3]" + root + moves + ")\n";
    }

    void write_sheet(const std::string& rows) const {
        write("sheet.csv", "source,game,first,second,winner,date,event,round\n" + rows);
    }

    /// The players and the winning seat of each game, after the way through SGF.
    Ran corrected(const std::string& arguments = "games") const {
        return run(
            "set -o pipefail; hex-record convert --corrections sheet.csv --to sgf " + arguments +
            " | hex-record convert - --to jsonl | sed -E "
            R"-('s/.*"first":"(.*)","second":"(.*)","moves".*"winner":"?(\w+).*/\1 \2 \3/')-");
    }

    const std::string side_swap = ";B[a2];W[swap-pieces];W[b2]";
    const std::string first_connects = ";B[a1];W[b1];B[a2];W[b2];B[a3]";
    const std::string uncorrected = "  null\n  first\n";
};

TEST_F(CorrectedArchive, ANewSheetHoldsWhatTheRecordsSayAndChangesNothing) {
    write("games/more.sgf", sgf("PB[=ada]PW[Bo, Jr]RE[W+R]DT[2024-02-01]RO[1]", ";B[b2]") +
                                sgf("PB[me]PW[me]RE[W+]", ";B[b2]") + sgf("", ";B[b2];W[b2]"));
    EXPECT_THAT(run("hex-record corrections games -o sheet.csv"), ExitsWith(1));
    EXPECT_EQ(must_run("cat sheet.csv").out,
              "source,game,first,second,winner,date,event,round\n"
              "games/2017/1.sgf,1,,,,,,\ngames/2018/1.sgf,1,,,first,,,\n"
              "games/more.sgf,1,'=ada,\"Bo, Jr\",\"Bo, Jr\",2024-02-01,,1\n"
              "games/more.sgf,2,me,me,second,,,\ngames/more.sgf,3,,,,,,\n");
    const Ran plain = run("hex-record convert games --to sgf");
    const Ran with_sheet = run("hex-record convert games --to sgf --corrections sheet.csv");
    EXPECT_EQ(with_sheet.out, plain.out);
    EXPECT_EQ(with_sheet.err, plain.err);
}

TEST_F(CorrectedArchive, NothingReplacesASheet) {
    write_sheet("games/2017/1.sgf,1,ada,bo,ada,,,\n");
    EXPECT_THAT(run("hex-record corrections games -o sheet.csv"), ExitsWith(2));
    EXPECT_THAT(run("hex-record convert games --to csv -o sheet.csv"), ExitsWith(2));
    must_run("hex-record corrections games --corrections sheet.csv -o sheet.csv --force");
    EXPECT_THAT(must_run("cat sheet.csv").out, HasSubstr("1,ada,bo,ada,,,\ngames/2018"));
}

TEST_F(CorrectedArchive, OneClearDateShowsTheOrderOfAll) {
    const auto convert_with = [&](const std::string& other_date) {
        write_sheet("games/2017/1.sgf,1,,,,01/02/2017,,\ngames/2018/1.sgf,1,,,," + other_date +
                    ",,\n");
        return run("hex-record convert games --corrections sheet.csv --to sgf");
    };
    EXPECT_THAT(convert_with("13/07/2018").out,
                testing::AllOf(HasSubstr("DT[2017-02-01]"), HasSubstr("DT[2018-07-13]")));
    EXPECT_THAT(convert_with("7/13/2018").out,
                testing::AllOf(HasSubstr("DT[2017-01-02]"), HasSubstr("DT[2018-07-13]")));
    EXPECT_THAT(convert_with("2018-07-13").err, HasSubstr(R"("01/02/2017" is unclear)"));
}

TEST_F(CorrectedArchive, AWinnerIsAPersonWhateverTheSwapAndTheFormat) {
    for (const std::string& game :
         {sgf("", side_swap), sgf("RE[B+]", side_swap), sgf("RE[W+Resign]", side_swap),
          sgf("", side_swap + ";B[resign]"), sgf("", side_swap + ";W[resign]"),
          sgf("", ";B[a2];W[swap-pieces]"), sgf("RE[B+]HXR[crash]", ";B[b2]"),
          std::string("(;GM[11]SZ[3];B[a2];W[swap-pieces];B[b2])"),
          std::string("(;FF[4]EV[null]PB[x]PW[y]SZ[3]RE[B]GC[ game #1]"
                      "SO[http://www.littlegolem.com];W[ab];B[swap];W[bb];B[resign])"),
          std::string("3x3 a2 swap b2\n")}) {
        write("g", game);
        for (const auto& [winner, seat] :
             {std::pair("ADA", "first"), {"bo", "second"}, {"Second", "second"}, {"-", "null"}}) {
            write_sheet(fmt::format("g,1,ada,bo,{},,,\n", winner));
            for (const std::string form : {"pieces", "sides"}) {
                const Ran ran = corrected("g --swap " + form);
                EXPECT_THAT(ran, ExitsWith(0)) << game << winner;
                EXPECT_EQ(ran.out, fmt::format("ada bo {}\n", seat)) << game << winner << form;
            }
        }
    }
}

TEST_F(CorrectedArchive, ARowThatCannotBeRightChangesNothingAndLosesNoGame) {
    for (const auto& [row, cause] :
         {std::pair("2018/1.sgf,1,ada,bo,bo,,,", "the first player has connected"),
          {"2018/1.sgf,1,ada,bo,-,,,", "the first player has connected"},
          {"2017/1.sgf,1,ada,bo,cy,,,", R"("cy" is neither "ada" nor "bo")"},
          {"2017/1.sgf,1,ada,bo,B+R,,,", "is a colour"},
          {"2017/1.sgf,1,ada,ada,ada,,,", "the name of both"},
          {"2017/1.sgf,1,ada,bo,ada,01/02/2017,,", "--dates"},
          {"1.sgf,1,ada,bo,ada,,,", "fits both games/2017/1.sgf and games/2018/1.sgf"},
          {"2017/1.sgf,1,ada,bo,ada,,,\n2017/1.sgf,1,ada,bo,bo,,,", "sheet.csv:2 gives another"}}) {
        write_sheet(row);
        const Ran ran = corrected();
        EXPECT_THAT(ran, ExitsWith(1)) << row;
        EXPECT_EQ(ran.out, uncorrected) << row;
        EXPECT_THAT(ran.err, AllOf(StartsWith("sheet.csv:"), HasSubstr(cause)));
    }
}

TEST_F(CorrectedArchive, ARowIsForSeveralGamesOnlyIfItSaysSo) {
    write("g", sgf("", side_swap) + sgf("", first_connects));
    write_sheet("g,,ada,bo,,,,\n");
    EXPECT_EQ(corrected("g").out, uncorrected);
    EXPECT_THAT(corrected("g").err, HasSubstr("has several games"));
    write_sheet("g,*,ada,bo,,,,\ng,1,,,bo,,,\n");
    EXPECT_EQ(corrected("g").out, "ada bo second\nada bo first\n");
}

TEST_F(CorrectedArchive, ARowWithoutAGameIsReported) {
    write_sheet("games/2019/1.sgf,1,ada,bo,ada,,,\ngames/2017/1.sgf,2,ada,bo,ada,,,\n");
    const Ran ran = corrected();
    EXPECT_EQ(ran.out, uncorrected);
    EXPECT_THAT(ran.err, AllOf(ContainsRegex("sheet.csv:2:.*no game 1 of games/2019/1.sgf"),
                               ContainsRegex("sheet.csv:3:.*has only 1 game")));
    write_sheet("games/2017/1.sgf,1,ada,bo,ada,,,\n");
    EXPECT_THAT(
        must_run("cd games/2018; hex-record validate 1.sgf --corrections ../../sheet.csv").err,
        HasSubstr("matches no game"));
    must_run("cd games/2018; hex-record convert . --to sgf >../../all.sgf");
    EXPECT_EQ(corrected("all.sgf").out, "  first\n");
}

TEST_F(CorrectedArchive, MendsAResultThatTheBoardContradictsAndSaysWhenAWinnerChanges) {
    write("g", sgf("RE[W+]DT[spring]", first_connects) + sgf("RE[B+Resign]", side_swap));
    EXPECT_THAT(run("hex-record corrections g").out, EndsWith("g,1,,,,spring,,\ng,2,,,,,,\n"));
    write_sheet("g,1,ada,bo,ada,1 May 2017,,\ng,2,ada,bo,ada,,,\n");
    const Ran ran = corrected("g");
    EXPECT_THAT(ran, ExitsWith(0));
    EXPECT_EQ(ran.out, "ada bo first\nada bo first\n");
    EXPECT_EQ(count_of(ran.err, "\n"), count_of(ran.err, "[changed-winner]")) << ran.err;
    EXPECT_THAT(ran.err, HasSubstr("game 2 of g was recorded as a win for the second player"));
    write("g", sgf("PB[ada]PW[bo]RE[B+]", ";B[b2]"));
    write_sheet("g,1,bo,ada,,,,\n");
    EXPECT_THAT(corrected("g").err, HasSubstr(R"(a win for "ada", who now has the losing seat)"));
}

TEST_F(CorrectedArchive, FindsItsGamesUnderOtherPathsAndInArchives) {
    write_sheet("games\\2017\\1.sgf,1,ada,bo,bo,,,\n./games/2018/1.sgf,,cy,di,,,,\n");
    must_run("ln -s games link; zip -qr x.zip games/2017 games/2018; hex-record convert games --to "
             "sgf -o all.sgf; "
             "hex-record convert all.sgf --to jsonl --metadata -o all.jsonl");
    const std::string expected = "ada bo second\ncy di first\n";
    for (const std::string source :
         {"games", "$PWD/games/", "games/*/1.sgf", "link", "all.sgf", "all.jsonl", "- <all.sgf"}) {
        const Ran ran = corrected(source);
        EXPECT_EQ(ran.out, expected) << source;
        EXPECT_THAT(ran.err, Not(HasSubstr("sheet.csv"))) << source;
    }
    EXPECT_EQ(corrected("games all.sgf --unique").out, expected);
    EXPECT_EQ(must_run("hex-record corrections all.sgf").out,
              must_run("hex-record corrections games").out);
    must_run("rm -r games");
    EXPECT_EQ(corrected("x.zip").out, expected);
}

TEST_F(CorrectedArchive, EachFolderMayHaveASheetOfItsOwn) {
    write("games/2017/notes.csv", "Source;First;Second;Winner\n1.sgf;ada;bo;bo\n");
    write("games/2018/notes.csv", "Source;First;Second;Winner\n1.sgf;bo;ada;bo\n");
    const Ran ran = must_run("hex-rate table games --corrections games/2017/notes.csv "
                             "--corrections games/2018/notes.csv --format csv | cut -d, -f2,5,6");
    EXPECT_EQ(ran.out, "name,games,wins\nbo,2,2\nada,2,0\n");
    must_run("mkdir far; cd far; hex-record convert ../games/*/1.sgf --to sgf -o ../all.sgf");
    const auto names_in = [&](const std::string& source) {
        return must_run("hex-record corrections --corrections games/2017/notes.csv " + source +
                        " | cut -d, -f1,3 | tail -n +2")
            .out;
    };
    EXPECT_EQ(names_in("games/2018/1.sgf"), "games/2018/1.sgf,\n");
    EXPECT_EQ(names_in("all.sgf"), "2017/1.sgf,ada\n2018/1.sgf,\n");
}

TEST_F(CorrectedArchive, ASheetAmongTheRecordsIsNeverTakenForResults) {
    write("g", sgf("PB[ada]PW[bo]", first_connects));
    must_run("hex-record corrections g -o sheet.csv");
    const Ran ran = must_run("hex-rate table g sheet.csv --format csv | cut -d, -f2,5");
    EXPECT_EQ(ran.out, "name,games\nada,1\nbo,1\n");
    EXPECT_THAT(ran.err, HasSubstr("--corrections"));
}

TEST_F(CorrectedArchive, ReadsASheetAsSpreadsheetsSaveIt) {
    write("g", sgf("PB[ada]PW[bo]RE[B+Time]DT[2017-07-01]EV[Old]", ";B[b2]"));
    write("sheet.csv", "\xef\xbb\xbf"
                       "Repairs;;;\r\n;;;\r\nSource;Game;First;Winner;Date;Event;Notes\r\n"
                       "g;1,0;Zoë;ada;7/1/2017;-;\"two\r\nlines\"\r\n;;;;;;\r\nTotal;1\r\n");
    EXPECT_THAT(must_run("hex-record convert g --to jsonl --corrections sheet.csv").out,
                EndsWith(R"("first":"Zoë","second":"bo","moves":["b2"],"winner":"first",)"
                         R"("reason":"time","date":"2017-07-01"})"
                         "\n"));
    for (const auto& [sheet, cause] : {std::pair("first,second\n", "needs a header"),
                                       {"source,first\ng,\"ada\n", ":2: a quote"},
                                       {"source,first\ng,Bo, Jr\n", ":2: the row has more"},
                                       {"source,game,first\ng,one,ada\n", ":2: the game \"one\""},
                                       {"source,first\n,ada\n", ":2: the row names no source"}}) {
        write("sheet.csv", sheet);
        const Ran ran = run("hex-record validate g --corrections sheet.csv");
        EXPECT_THAT(ran, ExitsWith(2));
        EXPECT_THAT(ran.err, HasSubstr(cause));
    }
}

TEST_F(CorrectedArchive, SetTakesAWinnerUnderTheNewNames) {
    write_sheet("");
    const Ran ran = corrected("games --set winner=bo --set first=ada --set second=bo");
    EXPECT_EQ(ran.out, "ada bo second\n  first\n");
    EXPECT_THAT(ran, ExitsWith(1));
    EXPECT_THAT(ran.err, HasSubstr("game 1 of games/2018/1.sgf is left as it is"));
}

TEST_F(CorrectedArchive, TheOlympiadBecomesOneArchiveThatValidates) {
    PATH_OR_SKIP(records, "HEXARENA_OLYMPIAD");
    std::string rows;
    for (const std::vector<OlympiadGame>& event : olympiad_events()) {
        for (const OlympiadGame& game : event) {
            rows +=
                fmt::format("{},1,{},{},{},{},Olympiad,{}\n", game.file, game.first, game.second,
                            game.winner, "20" + game.file.substr(0, 2), game.round);
        }
    }
    write_sheet(rows);
    const Ran merged =
        run("hex-record convert " + shell_word(*records) +
            "/[0-9]* --line longest --corrections sheet.csv --unique --to sgf -o all");
    EXPECT_THAT(merged.err, Not(HasSubstr("sheet.csv")));
    EXPECT_THAT(must_run("hex-record validate all").out, HasSubstr(" 0 invalid; 0 errors"));
    EXPECT_EQ(must_run("hex-rate table all --event Olympiad --format csv | cut -d, -f2,5,6").out,
              "name,games,wins\nm,36,29\ne,37,14\nh,13,0\n");
}

} // namespace
} // namespace hexarena::test
