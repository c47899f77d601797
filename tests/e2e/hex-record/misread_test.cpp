// Files that are easily misread without a word. Those in misread/ and refused/ are invented.

#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

class Misread : public testing::Test, protected Sandbox {
protected:
    Misread() { std::filesystem::copy(source_dir() / "tests/e2e/hex-record/misread", path()); }

    /// The value of `key` in each game that the arguments select.
    json each(const std::string& key, const std::string& arguments) const {
        json values = json::array();
        for (const json& game :
             objects_in(must_run("hex-record convert --to jsonl --metadata " + arguments).out)) {
            values.push_back(game.value(key, json()));
        }
        return values;
    }

    std::string findings(const std::string& arguments) const {
        return run("hex-record validate " + arguments).err;
    }

    json wins(const std::string& arguments) const {
        json counts = json::object();
        const json list = rate_json(*this, "table " + arguments);
        for (const json& player : list["players"]) {
            counts[player["name"].get<std::string>()] = player["wins"];
        }
        return counts;
    }

    void expect_case(const json& expected) const {
        std::string arguments = expected["file"];
        SCOPED_TRACE(arguments);
        if (expected.contains("rate")) {
            arguments =
                expected.value("rate", "") + ' ' + expected.value("flag", "") + ' ' + arguments;
        }
        for (const json& word : expected["args"]) {
            arguments += ' ' + word.get<std::string>();
        }
        if (expected.contains("wins")) {
            EXPECT_EQ(wins(arguments), expected["wins"]);
            return;
        }
        const Ran ran = must_run("hex-record convert --to jsonl " + arguments);
        EXPECT_THAT(ran.err, HasSubstr(expected.value("says", "")));
        std::vector<json> games = objects_in(ran.out);
        const json wanted = expected.value("games", json(games));
        ASSERT_EQ(games.size(), wanted.size());
        for (std::size_t index = 0; index < games.size(); ++index) {
            for (const auto& [key, value] : wanted[index].items()) {
                EXPECT_EQ(games[index][key], value) << key;
            }
        }
    }
};

TEST_F(Misread, EachCaseHolds) {
    const std::vector<json> cases = objects_in(read("expected.jsonl"));
    ASSERT_EQ(cases.size(), 7U);
    for (const json& expected : cases) {
        expect_case(expected);
    }
}

TEST_F(Misread, TheOutputOfExperimentsIsRead) {
    using enum std::filesystem::copy_options;
    std::filesystem::copy(source_dir() / "tests/e2e/hex-record/refused", path(),
                          recursive | overwrite_existing);
    const std::vector<json> cases = objects_in(read("expected.jsonl"));
    ASSERT_EQ(cases.size(), 8U);
    for (const json& expected : cases) {
        expect_case(expected);
    }
    EXPECT_EQ(wins("course-game.log"), json({{"ada", 1}, {"bo", 0}}));
    EXPECT_THAT(findings("."), ContainsRegex("cell-numbers.txt[^\n]*warning[^\n]*--read-cells"));
    EXPECT_THAT(findings("--read-cells numbers cell-numbers.txt"), HasSubstr("needs --board"));
    write("go", "(;GM[1]SZ[5]KM[7]RU[TrompTaylor]RE[W+R];B[aa])");
    EXPECT_THAT(findings("go"), HasSubstr("--assume-hex"));
    EXPECT_EQ(each("winner", "--assume-hex go"), json({"second"}));
}

TEST_F(Misread, AnUnnamedBoardIsThatOfTheWholeFile) {
    EXPECT_THAT(findings("unsized-8x8.txt"), AllOf(HasSubstr("8x8"), HasSubstr("inferred-size")));
    write("more", "a1 b1 a2 b2 a3\n" + read("unsized-8x8.txt") + "c3 d4 resign\n5x5 a1\n");
    EXPECT_EQ(each("columns", "- <more"), json({8, 8, 8, 8, 5}));
    EXPECT_EQ(each("winner", "more"), json({nullptr, "first", "second", "second", nullptr}));
    EXPECT_EQ(each("columns", "--board 11 unsized-8x8.txt"), json({11, 11}));
    EXPECT_EQ(findings("--board 11 unsized-8x8.txt"), "");

    write("typo", read("unsized-8x8.txt") + "a1 b22\n");
    EXPECT_THAT(findings("typo"), HasSubstr("\"b22\" is off the board, which is 8x8"));
    write("json", R"({"moves":["a1","b1","a2","b2","a3","b3","a4","b4","a5"]})");
    EXPECT_EQ(each("winner", "json"), json({"first"}));
    EXPECT_EQ(each("columns", "<(tr ' ' '\\n' <unsized-13x13.txt)"), json({13}));
}

TEST_F(Misread, AnAssumedBoardIsNamedOnceAndOurListsKeepTheirs) {
    write("open", "a1 b2\nc3 d4 e5\n");
    EXPECT_THAT(findings("open"),
                MatchesRegex("open:1:1: warning: [^\n]*11x11 was assumed[^\n]*\n"));
    write("corner", "11x11 a1 b1 a2 b2 a3\n");
    EXPECT_EQ(each("columns", "<(hex-record convert corner --to moves)"), json({11}));
}

TEST_F(Misread, ASmallBoardNeedsSeveralGamesAndOtherBoardsAreNamed) {
    write("one", "c1 a2 c2 b3 c3\n");
    EXPECT_EQ(each("winner", "one"), json::array({nullptr}));
    EXPECT_THAT(findings("one"), HasSubstr("1 game would end in a connection on 3x3"));
    EXPECT_EQ(each("columns", "<(cat one one one)"), json({3, 3, 3}));
    write("mixed", read("unsized-8x8.txt") + read("unsized-13x13.txt"));
    EXPECT_THAT(findings("mixed"), HasSubstr("2 games would end in a connection on 8x8"));
}

TEST_F(Misread, ResignedGamesBeyondTheUsualBoardGetOneThatHoldsThem) {
    write("large", "g7 m5 l4 resign\nc13 d11 i8 resign\na1 b2 c3 resign\n");
    EXPECT_EQ(each("columns", "large"), json({13, 13, 13}));
    EXPECT_THAT(findings("large"), MatchesRegex("[^\n]*warning: [^\n]*13x13[^\n]*\n"));
    write("slip", "a1 b22 c3 resign\n");
    EXPECT_THAT(findings("slip"), AllOf(HasSubstr("off the board"), HasSubstr("11x11 was assumed"),
                                        Not(HasSubstr("names no board"))));
}

TEST_F(Misread, EveryFormatNamesTheFlagForBytesThatAreNotUtf8) {
    write("csv", "first;second;winner\r\nZo\xeb;Bo;Zo\xeb\r\n");
    write("pgn", "[White \"Zo\xeb\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1-0\n");
    write("sgf", "(;GM[11]SZ[3]PB[Zo\xeb]PW[Bo];B[a1];W[b1];B[a2];W[b2];B[a3])");
    write("json", "{\"first\":\"Zo\xeb\",\"second\":\"Bo\",\"size\":2,\"moves\":\"a1 b1 a2\"}");
    for (const std::string file : {"csv", "pgn", "json", "sgf"}) {
        SCOPED_TRACE(file);
        EXPECT_EQ(wins(file), json({{"Zoë", 1}, {"Bo", 0}}));
        EXPECT_THAT(run("hex-rate table " + file).err, HasSubstr("--encoding"));
        EXPECT_THAT(run("hex-rate table --encoding latin1 " + file).err, Not(HasSubstr("charset")));
        EXPECT_THAT(run("hex-rate table --encoding utf8 " + file).err, HasSubstr("were replaced"));
        EXPECT_THAT(run("iconv -f latin1 -t UTF-16LE " + file + " | hex-rate table -").err,
                    HasSubstr("--encoding UTF-16LE"));
    }
    must_run("mkdir d; cp sgf d; iconv -f latin1 -t UTF-16LE sgf >d/wide");
    EXPECT_THAT(findings("d"), ContainsRegex("d/wide:[^\n]*--encoding UTF-16LE"));
    EXPECT_EQ(run("hex-record validate --strict json").status, 1);
    EXPECT_EQ(run("hex-record validate --strict shift-jis-no-ca.sgf").status, 1);
    EXPECT_EQ(each("second", "--encoding Shift_JIS shift-jis-no-ca.sgf"), json({"二郎"}));
}

TEST_F(Misread, TheLongestLineCanBeTheGame) {
    EXPECT_EQ(each("moves", "second-variation.sgf")[0].size(), 2U);
    EXPECT_EQ(each("moves", "second-variation.sgf --line longest")[0].size(), 7U);
    EXPECT_EQ(findings("second-variation.sgf --line main"), "");
    const std::string sgf =
        must_run("hex-record convert second-variation.sgf --to sgf --line longest").out;
    EXPECT_THAT(sgf, HasSubstr("B[e4])\n(;W[b5])"));
    write("ordered", sgf);
    EXPECT_EQ(findings("ordered"), "");
    write("won", "(;GM[11]SZ[3];B[a1];W[b1];B[a2];W[b2](;B[a3])(;B[c3];W[a3];B[c1];W[c2];B[b3]))");
    EXPECT_THAT(findings("won"), Not(HasSubstr("--line")));
}

TEST_F(Misread, AliasesMayHoldAHashAndMustMatchSomebody) {
    write("g", "(;GM[11]PB[Bot #1]PW[cs];B[a1])");
    write("names", "  # Heading\nBot #1 = Bot #2\t#renamed\ncs = C# # too\nZed = Z\n");
    EXPECT_EQ(each("first", "g --aliases names"), json({"Bot #2"}));
    EXPECT_EQ(each("second", "g --aliases names"), json({"C#"}));
    EXPECT_EQ(findings("g --aliases names"),
              "warning: no player is called \"Zed\", who has an alias [unused-alias]\n");
    EXPECT_THAT(run("hex-rate table one-game.csv --alias Zed=Z").err, HasSubstr("\"Zed\""));
}

TEST_F(Misread, AliasFilesMayHaveChainsArrowsAndACharset) {
    write("g", "(;GM[11]CA[UTF-8]PB[Cyril]PW[x];B[a1])");
    for (const std::string text :
         {"Cyril = X\nX = Cy", "X = Cy\nCyril = X", "Cyril => Cy", "Cyril -> Cy # a",
          "Cyril = Cy\u00a0# a", "Cyril = Cy #2019 name"}) {
        write("names", text);
        EXPECT_EQ(each("first", "g --aliases names"), json({"Cy"})) << text;
        EXPECT_EQ(findings("g --aliases names"), "") << text;
    }
    for (const std::string text : {"Cyril = \xdf", "Cyril = Я"}) {
        write("names", text);
        EXPECT_EQ(each("first", "g --aliases names --encoding CP1251"), json({"Я"}));
    }
}

TEST_F(Misread, SpellingsThatEverMeetAreTwoPlayers) {
    write("t", "first,second,winner\nnetA,x,x\nneta,x,neta\nnetA,neta,neta\n");
    const json apart{{"netA", 0}, {"neta", 2}, {"x", 1}};
    EXPECT_EQ(wins("t"), apart);
    EXPECT_EQ(wins("<(head -1 t; tail -3 t | tac)"), apart);
    EXPECT_EQ(rate_json(*this, "player neta t")["opponents"].size(), 2U);
    EXPECT_EQ(rate_json(*this, "table t --alias netA=A")["games"], 3);

    write("unmet", "first,second,winner\nnetA,x,x\nneta,x,neta\n");
    EXPECT_EQ(wins("unmet --alias netA=A --alias neta=B"), json({{"A", 0}, {"B", 1}, {"x", 1}}));
    EXPECT_THAT(must_run("hex-rate table unmet --alias neta=B").err, HasSubstr("joined-name"));
    EXPECT_THAT(must_run("hex-rate compare typed-names.csv --name ADA").out, HasSubstr("Bo Chen"));
}

TEST_F(Misread, TheKeptCopyGainsTheTimesOfOthers) {
    const std::string start = "(;GM[11]SZ[5]PB[a]PW[b]RE[B+R];B[c2]";
    write("timed", R"({"size":5,"first":"a","second":"b","winner":"first","moves":["c2","c3"],)"
                   R"("seconds":[1,2]})");
    write("noted", start + "C[A long comment]BL[100];W[c3])");
    write("other", start + "BL[100.0];W[c3])");
    for (const std::string sources : {"timed noted other", "other noted timed"}) {
        EXPECT_EQ(each("seconds", "--unique " + sources), json::array({{1, 2}}));
        EXPECT_THAT(must_run("hex-record convert --to sgf --unique " + sources).out,
                    AllOf(HasSubstr("C[A long comment]"), HasSubstr("HXT[2]")));
    }
}

TEST_F(Misread, TypedNamesAreOnePlayerUnderTheCommonestSpelling) {
    write("t", "first,second,winner\nzoË,bo\u00a0 li,ZOË\nZoe\u0308,Bo Li,bo  li\nBo Li,Zoë,zoë\n");
    const json joined{{"Zoë", 2}, {"Bo Li", 1}};
    EXPECT_EQ(wins("t"), joined);
    EXPECT_EQ(wins("t --player zoë"), joined);
    EXPECT_EQ(wins("<(head -1 t; tail -3 t | tac)"), joined);
    EXPECT_EQ(wins("t --alias 'BO LI=Bo'"), json({{"Zoë", 2}, {"Bo", 1}}));
    EXPECT_THAT(must_run("hex-rate table t").err, HasSubstr("joined-name"));
    const json opponents = rate_json(*this, "player zoË t")["opponents"];
    ASSERT_EQ(opponents.size(), 1U);
    EXPECT_EQ(opponents[0]["name"], "Bo Li");
    EXPECT_EQ(opponents[0]["games"], 3);

    write("g", "(;GM[11]SZ[5]PB[ZOË]PW[Cy]RE[B+R];B[a1];W[b2])");
    for (const std::string sources : {"t g", "g t"}) {
        EXPECT_EQ(wins(sources), json({{"ZOË", 3}, {"Bo Li", 1}, {"Cy", 0}}));
    }
}

TEST_F(Misread, NamesThatProgramsWroteStayExact) {
    write("g", "(;GM[11]SZ[5]PB[Net]PW[x]RE[B+R];B[a1];W[b2])"
               "(;GM[11]SZ[5]PB[net]PW[x]RE[W+R];B[a1];W[b2])");
    for (const std::string format : {"sgf", "csv", "pgn"}) {
        EXPECT_EQ(wins("<(hex-record convert g --to " + format + ')'),
                  json({{"Net", 1}, {"net", 0}, {"x", 1}}));
    }
}

TEST_F(Misread, DatesAreSpeltAlikeInEveryFormat) {
    for (const std::string date :
         {"1.2.2024", "1 Feb 2024", "February 1, 2024", "2024/2/1", "2024 Feb 1", "2024-Feb-01",
          "2024年2月1日", "2024 02 01", "01/02/2024"}) {
        write("sgf", "(;GM[11]DT[" + date + "];B[a1])");
        write("json", R"({"size":5,"moves":["a1"],"date":")" + date + "\"}");
        write("list", "[Date \"" + date + "\"]\n5x5 a1\n");
        const std::string sources =
            date.starts_with('0') ? "sgf json list --dates dmy" : "sgf json list";
        EXPECT_EQ(each("date", sources + " --date 2024-02-01"), json(3, "2024-02-01")) << date;
        EXPECT_EQ(findings(sources), "") << date;
    }
    EXPECT_THAT(findings("sgf"), HasSubstr("--dates"));
}

TEST_F(Misread, LittleGolemsGamesAreSelectedByEstimatedDates) {
    const auto game = [](const std::string& event, const std::string& number) {
        return "(;FF[4]EV[" + event + "]PB[a]PW[b]SZ[13]RE[B]GC[ game #" + number +
               "]SO[http://www.littlegolem.com];W[aa];B[bb])\n";
    };
    std::string early;
    for (int copy = 0; copy < 2000; ++copy) { // They fill more than one buffer.
        early += game("null", "110000");
    }
    write("g", early + game("null", "190000") + game("hex.mc.2004.jan.1.1", "100000") +
                   game("hex.mc.2005.jan.1.1", "200000"));
    for (const std::string source : {"g", "- <g", "<(gzip <g) --unique"}) {
        EXPECT_EQ(each("name", source + " --since 2004-07"),
                  json({"game #190000", "game #200000"}));
    }
    EXPECT_EQ(each("name", "g --until 2004-01"), json({"game #100000"}));
    write("late", game("hex.mc.2004.jan.1.1", "100000") + game("hex.mc.2005.jan.1.1", "110000") +
                      game("null", "105000"));
    EXPECT_THAT(must_run("hex-rate history late --date 2004 --by month").out, HasSubstr("2004-07"));
    write("early", early);
    EXPECT_THAT(findings("early --since 2004"), HasSubstr("no monthly event"));
}

} // namespace
} // namespace hexarena::test
