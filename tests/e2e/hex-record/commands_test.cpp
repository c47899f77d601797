#include <algorithm>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

class HexRecord : public testing::Test, protected Sandbox {
protected:
    HexRecord() {
        std::filesystem::copy(source_dir() / "examples/records", path() / "records");
        std::filesystem::copy(source_dir() / "examples/faulty.sgf", path());
    }
};

TEST_F(HexRecord, ValidatesAFolderAndCountsWhatIsNoRecord) {
    write("records/notes.md", "Played at the club.\n");
    write("records/go.sgf", "(;GM[1]KM[6.5];B[pd])");
    const Ran ran = run("hex-record validate records");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.out, "8 games in 5 files: 8 valid, 0 invalid; 0 errors, 1 warning.\n"
                       "Skipped: 1 record of other games, 1 file without records.\n");
    EXPECT_EQ(
        ran.err,
        "records/go.sgf:1:1: warning: game 1: this is a record of Go, not of Hex [other-game]\n");
    EXPECT_EQ(run("hex-record validate records/go.sgf").status, 1);
    EXPECT_EQ(run("hex-record validate records/notes.md").status, 1);
    EXPECT_EQ(run("hex-record validate records --strict").status, 1);
}

// Only the files are read on two threads.
TEST_F(HexRecord, FindingsOfALargeFileComeInTheSameOrderAsFromAPipe) {
    std::string games;
    for (int number = 1; number <= 30'000; ++number) {
        games += "(;FF[4]GM[11]SZ[5]GN[" + std::to_string(number) + "];B[a1];W[b2];B[c3];W[";
        games += number % 100 == 0 ? "a1])\n" : "d4])\n";
    }
    write("games", games);
    const Ran piped = run("cat games | hex-record validate --all-findings -");
    EXPECT_THAT(piped.out, HasSubstr("29,700 valid, 300 invalid"));
    for (const std::string file : {"cat games >file", "gzip <games >file"}) {
        const Ran ran = run(file + "; hex-record validate --all-findings - <file");
        EXPECT_EQ(ran.out, piped.out);
        EXPECT_EQ(ran.err, piped.err);
    }
}

TEST_F(HexRecord, ReportsFaultsToPeopleAndToScripts) {
    const Ran text = run("hex-record validate faulty.sgf");
    EXPECT_EQ(text.status, 1);
    EXPECT_THAT(
        text.err,
        HasSubstr(
            "faulty.sgf:1:58: error: game 1, move 3: \"c3\" is already occupied [occupied]\n"));
    const auto report = printed_json(*this, "hex-record validate faulty.sgf");
    EXPECT_EQ(report["findings"].size(), 3U);
    EXPECT_EQ(report["findings"][2]["code"], "result-mismatch");
    EXPECT_EQ(report["findings"][2]["line"], 2);
    EXPECT_EQ(report["summary"]["valid"], 1);
}

TEST_F(HexRecord, ABadGameIsLeftOutUnlessKept) {
    const Ran ran = run("hex-record convert - --to moves <faulty.sgf");
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.out, "5x5 c3\n");
    EXPECT_EQ(run("hex-record convert faulty.sgf --to moves --keep-invalid").out,
              "5x5 c3 b3 c3\n5x5 c3\n5x5 c3\n");
    EXPECT_EQ(run("hex-record convert - --to sgf --keep-invalid", "(;GM[11];B[a").out,
              "(;GM[11];B[a\n");
}

TEST_F(HexRecord, SaysWhatTheTargetCannotHold) {
    const Ran ran = run("hex-record convert records/club.sgf --to hsgf");
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(ran.err,
              "warning: hsgf does not hold dates and rounds (2 games); variations (1 game); "
              "comments, markup and other properties (2 games) [lossy]\n");
    EXPECT_EQ(run("hex-record convert records --to sgf").err, "");
    const Ran puzzle = run("hex-record convert records/puzzle.sgf --to hexworld");
    EXPECT_EQ(puzzle.status, 1);
    EXPECT_THAT(puzzle.err, HasSubstr("[cannot-hold]"));
}

TEST_F(HexRecord, NeverReplacesItsInput) {
    const std::string before = read("records/club.sgf");
    for (const std::string command :
         {"convert records/club.sgf --to csv -o records/../records/club.sgf",
          "convert records --to csv -o records/club.sgf",
          "convert - --to csv -o records/club.sgf <records/club.sgf",
          "convert links --to csv -o records/club.sgf",
          "convert records --to sgf --split -o records/new",
          "render links/club -o records/club.sgf"}) {
        EXPECT_EQ(
            run("mkdir -p links; ln -sf ../records/club.sgf links/club; hex-record " + command)
                .status,
            2)
            << command;
    }
    EXPECT_EQ(run("hex-record convert - --to csv -o records/club.sgf", "nothing").status, 2);
    EXPECT_EQ(read("records/club.sgf"), before);
}

TEST_F(HexRecord, SplitsIntoAFileAGame) {
    EXPECT_EQ(run("hex-record convert records --player ada --to sgf --split -o out && ls out").out,
              "000001.sgf\n000002.sgf\n000003.sgf\n");
    EXPECT_EQ(run("hex-record convert records --to sgf --split -o out").status, 2);
}

TEST_F(HexRecord, SelectsAndFindsRepeats) {
    EXPECT_EQ(run("hex-record convert --unique --board 13 records records --min-moves 1 --to csv | "
                  "cut -d, -f1-3")
                  .out,
              "first,second,winner\nAda,\"Bo;]\",Ada\n");
    EXPECT_EQ(run("hex-record convert records --date 2024-03-12 --result resignation --to csv | "
                  "cut -d, -f1-3")
                  .out,
              "first,second,winner\nZoë,Bo,Bo\n");
    const auto groups = printed_json(*this, "hex-record duplicates records")["groups"];
    ASSERT_EQ(groups.size(), 1U);
    EXPECT_EQ(groups[0]["games"][1]["relation"], "rotated");
}

TEST_F(HexRecord, ADatabaseLosesNothingAsSgf) {
    ASSERT_EQ(run("hex-tourney run --engine 'a]=hex-engine --level random' --engine 'b=hex-engine "
                  "--level greedy' --board 4 --games 6 --db t.db")
                  .status,
              0);
    const std::string stored = run("hex-record convert t.db --to jsonl --metadata").out;
    EXPECT_EQ(std::ranges::count(stored, '\n'), 6);
    EXPECT_THAT(stored, HasSubstr(R"("pair":)"));
    EXPECT_EQ(
        run("hex-record convert t.db --to sgf | hex-record convert - --to jsonl --metadata").out,
        stored);
    EXPECT_THAT(run("gzip <t.db | hex-record validate -").err, HasSubstr("only as a plain file"));
}

TEST_F(HexRecord, ShowsTheChosenPosition) {
    EXPECT_THAT(run("hex-record show records/club.sgf").out,
                HasSubstr("Black (Ada) won by connection.\n"));
    const Ran ran = run("hex-record show records --game 2 --move 2 --format json");
    EXPECT_THAT(ran.out, HasSubstr(R"("move":2,"black":[],"white":["b4"],"last_move":"b4")"));
    EXPECT_EQ(run("hex-record show faulty.sgf --game 3").err, "");
    EXPECT_EQ(run("hex-record show 'https://hexworld.org/board/#3,b2'").status, 0);
}

TEST_F(HexRecord, StepsThroughAGameFromTheKeyboard) {
    const Ran ran =
        run("TERM=xterm script -qec 'hex-record show records/club.sgf --game 1 --step' /dev/null",
            "\x1b[Bll\x1b[Dq");
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.out, HasSubstr("Move 12 of 17"));
    EXPECT_THAT(ran.out, EndsWith("Move 11 of 17: d3\r\n"));
}

TEST_F(HexRecord, RendersAGameOrAnEmptySheet) {
    EXPECT_EQ(run("hex-record render records/club.sgf --colours red-blue -o game.svg").status, 0);
    EXPECT_THAT(read("game.svg"), HasSubstr("<title>Ada against Zoë, move 17</title>"));
    EXPECT_THAT(run("hex-record render --board 9x7 --style polygon").out,
                HasSubstr("<title>Hex, 9x7</title>"));
}

TEST_F(HexRecord, CallsAnEmptyFileEmpty) {
    EXPECT_EQ(run(": >none.sgf; hex-record validate none.sgf").err,
              "none.sgf:1:1: error: the file is empty [no-records]\n");
}

TEST_F(HexRecord, BadUsageExitsWithTwo) {
    for (const std::string command :
         {"validate", "validate missing.sgf", "validate https://example.org/game.sgf",
          "validate records --encoding klingon", "validate records --board 64",
          "validate records --since March", "convert records --to sfg",
          "convert records --to jsonl --swap sides", "show records --game 99",
          "show records --move 99", "show records --step", "render"}) {
        const Ran ran = run("hex-record " + command);
        EXPECT_EQ(ran.status, 2) << command;
        EXPECT_EQ(ran.out, "") << command;
    }
}

// The files in cases/ have the shapes of real archives, with invented games.

class RecordCases : public testing::Test, protected Sandbox {
protected:
    RecordCases() { std::filesystem::copy(source_dir() / "tests/e2e/hex-record/cases", path()); }

    std::vector<json> expectations() const { return objects_in(read("expected.jsonl")); }

    /// Names are not compared if `ignores_names`.
    static void expect_games(const Ran& ran, const json& expected, bool ignores_names) {
        EXPECT_EQ(ran.status, expected["exit"]) << ran.err;
        const std::vector<json> games = objects_in(ran.out);
        ASSERT_EQ(games.size(), expected["games"].size()) << ran.err;
        for (std::size_t index = 0; index < games.size(); ++index) {
            for (const auto& [key, value] : expected["games"][index].items()) {
                if (!ignores_names || (key != "first" && key != "second")) {
                    EXPECT_EQ(games[index][key], value) << key;
                }
            }
        }
    }
};

TEST_F(RecordCases, EachGivesItsGames) {
    ASSERT_EQ(expectations().size(), 21U);
    for (const json& expected : expectations()) {
        const std::string file = expected["file"];
        SCOPED_TRACE(file);
        const Ran ran = run("hex-record convert --to jsonl " + file);
        expect_games(ran, expected, false);
        EXPECT_THAT(ran.err, HasSubstr(expected.value("says", "")));
        if (expected["exit"] == 0) {
            expect_games(
                run("hex-record convert --to sgf " + file + " | hex-record convert - --to jsonl"),
                expected, false);
        }
    }
}

TEST_F(RecordCases, HowAFileWasSavedDoesNotMatter) {
    for (const json& expected : expectations()) {
        const std::string file = expected["file"];
        if (expected["exit"] != 0) {
            continue;
        }
        for (const std::string saved :
             {R"(sed 's/$/\r/')", R"(tr '\n' '\r')", "sed 'G;1i\\ '",
              R"(tr a-z A-Z | sed 's/:TRUE/:true/g;s/:FALSE/:false/g')", "tr A-Z a-z",
              R"(sed '1s/^/\xef\xbb\xbf/')", "iconv -f UTF-8 -t UTF-16"}) {
            SCOPED_TRACE(file + " | " + saved);
            expect_games(run("iconv -f GB2312 -t UTF-8 " + file + " | " + saved +
                             " | hex-record convert - --to jsonl"),
                         expected, saved.starts_with("tr a"));
        }
    }
}

} // namespace
} // namespace hexarena::test
