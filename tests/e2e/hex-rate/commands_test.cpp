#include <map>

#include "lib/ratings/stats/elo.hpp"
#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

/// ada wins three games of four, from either seat.
constexpr std::string_view short_match = "first,second,winner\n"
                                         "ada,bo,ada\nbo,ada,ada\nada,bo,ada\nbo,ada,ada\n"
                                         "ada,bo,ada\nbo,ada,bo\nada,bo,bo\nbo,ada,ada\n";

TEST(Table, PrintsEveryFormat) {
    const Sandbox box;
    const auto table = [&](const std::string& format) {
        return box.run("hex-rate table - --prior 0 --format " + format, short_match);
    };
    EXPECT_THAT(table("text").out,
                ContainsRegex("^Rank  Name    Elo  95% interval  Games  Wins  Score    LOS\n"
                              "   1  ada    95.4 +-[0-9]+ to +[0-9]+      8     6  75.0%  91.1%\n"
                              "   2  bo    -95.4 +-[0-9]+ to +[0-9]+      8     2  25.0%\n\n"
                              "8 games, 2 players. First-seat advantage: 0.0 ± 278.0 Elo."));
    EXPECT_THAT(table("markdown").out, HasSubstr("|    1 | ada  |  95.4 |"));
    EXPECT_THAT(
        table("csv").out,
        MatchesRegex(
            "rank,name,elo,se,games,wins,superiority,group,note,status,last_played,low,high\n"
            "1,ada,95.42,70.92,8,6,0.9108,1,,provisional,,-[0-9.]+,[0-9.]+\n"
            "2,bo,-95.42,70.92,8,2,,1,,provisional,,-[0-9.]+,[0-9.]+\n"));
    EXPECT_THAT(table("csv").err, HasSubstr("8 games"));
    EXPECT_THAT(
        table("json").out,
        HasSubstr(R"({"name":"ada","elo":95.424,"se":70.92,"games":8,"wins":6,"group":1,)"));
}

TEST(Table, TakesAnchorsAliasesAndAnAdvantage) {
    const Sandbox box;
    box.write("m.csv", short_match);
    box.write("names.txt", "# old = new\r\nbo = Bo=2\r\n");
    const auto result =
        rate_json(box, "table --alias ada=Ada --aliases names.txt --anchor Bo=2=1500 "
                       "--advantage off --prior 0 m.csv");
    EXPECT_EQ(result["players"][0]["name"], "Ada");
    EXPECT_NEAR(result["players"][0]["elo"], 1690.85, 0.01);
    EXPECT_EQ(result["players"][1]["se"], 0);
    EXPECT_EQ(result["advantage"]["fitted"], false);
}

TEST(Table, RefusesOptionsThatCannotApply) {
    const Sandbox box;
    box.write("m.csv", short_match);
    for (const auto& [options, message] :
         std::map<std::string, std::string>{{"--anchor adda=0", "did you mean \"ada\""},
                                            {"--anchor ada", "NAME=ELO"},
                                            {"--anchor ada=nan", "must lie between"},
                                            {"--anchor ada=1 --anchor ada=2", "anchored twice"},
                                            {"--prior -1", "the prior must"},
                                            {"--alias a=b --alias b=a", "circle"},
                                            {"--aliases missing.txt", "missing.txt"},
                                            {"--advantage some", "fit, off or"},
                                            {"--format yaml", "text|json|csv|markdown"}}) {
        const Ran ran = box.run("hex-rate table m.csv " + options);
        EXPECT_EQ(ran.status, 2) << options;
        EXPECT_THAT(ran.err, HasSubstr(message));
        EXPECT_EQ(ran.out, "");
    }
}

TEST(Table, ABadRowIsReportedAndTheRestAreRated) {
    const Sandbox box;
    box.write("m.csv", std::string(short_match) + "ada,bo,cy\n");
    const Ran ran = box.run("hex-rate table m.csv");
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr("m.csv:10:1: error: the winner \"cy\" is neither \"ada\" nor "
                                   "\"bo\" [unknown-winner]"));
    EXPECT_THAT(ran.out, HasSubstr("Left out: 1 game with errors."));
    EXPECT_THAT(box.run("hex-rate table -", "first,second,winner\na,b,\n").err,
                HasSubstr("no games to rate. Left out: 1 game without a result."));
}

TEST(Table, ReadsWhatHexRecordWrites) {
    const Sandbox box;
    box.write("g.jsonl", R"({"columns":3,"rows":3,"first":"=a, \"b\"","second":"围\\棋",)"
                         R"("moves":["b2","a1"],"winner":"first","reason":"resignation"})");
    const auto direct = rate_json(box, "table g.jsonl");
    EXPECT_EQ(direct["players"][0]["name"], "=a, \"b\"");
    for (const std::string format : {"csv", "pgn", "sgf"}) {
        ASSERT_EQ(box.run("hex-record convert g.jsonl -o out --force --to " + format).status, 0);
        EXPECT_EQ(rate_json(box, "table out"), direct) << format;
    }
}

TEST(Compare, GivesTheLeadOverAnyOpponentButNoneAcrossGroups) {
    const Sandbox box;
    box.write("m.csv", std::string(short_match) + "cy,di,cy\n");
    const auto result =
        rate_json(box, "compare m.csv --name bo --against ada --against cy --prior 0");
    EXPECT_NEAR(result["opponents"][0]["lead"], -190.85, 0.01);
    EXPECT_NEAR(result["opponents"][0]["superiority"], 0.089, 0.001);
    EXPECT_EQ(result["opponents"][0]["wins"], 2);
    EXPECT_EQ(result["opponents"][1]["lead"], nullptr);
}

TEST(History, StepsByDateOrByGames) {
    const Sandbox box;
    const std::string club = shell_word(source_dir() / "examples/club.csv");
    EXPECT_EQ(rate_json(box, "history --by quarter " + club)["periods"][1]["period"], "2024-Q2");
    box.write("m.csv", short_match);
    EXPECT_EQ(rate_json(box, "history m.csv --by 3")["periods"].size(), 3U);
    EXPECT_THAT(box.run("hex-rate history m.csv --by month").err, HasSubstr("no game has a date"));
}

TEST(Intervals, AreInEveryJsonAndAtTheEndOfEveryCsv) {
    const Sandbox box;
    box.write("m.csv", short_match);
    const json card = rate_json(box, "player ada m.csv");
    for (const json& line : {rate_json(box, "table m.csv")["players"][0],
                             rate_json(box, "history m.csv")["periods"].back()["players"][0], card,
                             card["peak"], card["history"].back()}) {
        EXPECT_NEAR(line["low"], card["low"], 0.1);
        EXPECT_NEAR(line["high"], card["high"], 0.1);
    }
    const json lead = rate_json(box, "compare m.csv --name ada")["opponents"][0];
    EXPECT_LT(lead["low"], lead["lead"]);
    EXPECT_GT(lead["high"], lead["lead"]);
    const auto csv = [&](const std::string& command) {
        return box.must_run("hex-rate " + command + " m.csv --format csv").out;
    };
    EXPECT_THAT(csv("compare --name ada"),
                StartsWith("Player,Against,Lead,±95%,LOS,Games,Wins,Low,High\n"));
    EXPECT_THAT(csv("history"), StartsWith("period,group,rank,name,elo,se,games,note,low,high\n"));
    EXPECT_THAT(csv("player ada"), HasSubstr("After,Elo,±95%,Games,Note,Low,High\n"));
}

TEST(SprtCommand, PairsUnmarkedGames) {
    const Sandbox box;
    box.write("m.csv", short_match);
    const auto result = rate_json(box, "sprt m.csv --test bo --elo0 -20 --elo1 20");
    EXPECT_EQ(result["against"], "ada");
    EXPECT_EQ(result["lost_both"], 2);
    EXPECT_EQ(result["split"], 2);
    EXPECT_EQ(result["verdict"], "inconclusive");
    EXPECT_EQ(box.run("hex-rate sprt m.csv --elo1 -5").status, 2);
}

// Anchors, windows and repeats, on the small inputs in cases/.

json rate_case(const std::string& command, const std::string& file, const std::string& options) {
    const std::string path = shell_word(source_dir() / "tests/e2e/hex-rate/cases" / file);
    return rate_json(Sandbox(), fmt::format("{} {} {}", command, path, options));
}

void expect_estimate(const json& line, const char* key, double elo, double margin) {
    EXPECT_NEAR(line[key].get<double>(), elo, 0.1);
    EXPECT_NEAR(errors_in_margin * line["se"].get<double>(), margin, 0.1);
}

TEST(Anchors, AreTiedToEachOtherSoAWinlessOneBoundsNothing) {
    const auto list = rate_case("table", "two-anchors.csv",
                                "--prior 0 --anchor a=0 --anchor b=0 --advantage off");
    expect_estimate(list["players"][0], "elo", 528.9, 348.5);
    EXPECT_EQ(list["players"][0]["bound"], nullptr);
}

TEST(Anchors, OfAGauntletAddNoDraws) {
    const std::string anchors = "$(printf -- '--anchor a%02d=0 ' {1..20})";
    expect_estimate(rate_case("table", "gauntlet.csv", anchors)["players"][0], "elo", 363.6, 170.1);
    expect_estimate(rate_case("table", "gauntlet.csv", anchors + " --prior 0")["players"][0], "elo",
                    381.7, 179.5);
}

TEST(Anchors, ThoseWhoNeverLostToOneHaveNoUpperLimitWithoutAPrior) {
    const auto players =
        rate_case("table", "winless-anchor.csv", "--anchor random=0 --prior 0")["players"];
    EXPECT_EQ(players[0]["bound"], "lower");
    EXPECT_EQ(players[1]["bound"], "lower");
    EXPECT_EQ(players[2]["bound"], nullptr);
}

TEST(Anchors, StepsThatAreNotTiedToOneAreNamed) {
    EXPECT_THAT(rate_case("history", "window.csv",
                          "--by 20 --window 1 --anchor a=1500 --prior 0 --advantage off")["notes"]
                    .dump(),
                HasSubstr("not tied to the anchor by their games: 40, 60."));
}

TEST(Copies, CountOnceWithAWarningUnlessTheyAreToBeKept) {
    const std::string options = "--name a --against b --prior 0 --advantage off";
    const auto comparison = rate_case("compare", "repeats.sgf", options);
    expect_estimate(comparison["opponents"][0], "lead", 190.8, 393.2);
    for (const auto& result : {comparison, rate_case("table", "repeats.sgf", ""),
                               rate_case("history", "repeats.sgf", "")}) {
        EXPECT_THAT(result["notes"].dump(), HasSubstr("36 of 40 games repeated"));
    }
    expect_estimate(
        rate_case("compare", "repeats.sgf", options + " --keep-repeats")["opponents"][0], "lead",
        190.8, 124.3);
}

TEST(Copies, OfABookThatTheRecordsDoNotStateAreFoundToo) {
    std::string games;
    for (int round = 0; round < 30; ++round) {
        games += fmt::format("(;GM[11]SZ[5]RO[{}]PB[a]PW[b];B[c3];W[a{}];B[e5];W[resign])\n", round,
                             1 + round % 3);
    }
    EXPECT_EQ(
        json::parse(Sandbox().must_run("hex-rate table - --format json", games).out)["copies"], 27);
}

} // namespace
} // namespace hexarena::test
