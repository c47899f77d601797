#include <cmath>
#include <iostream>
#include <map>
#include <tuple>

#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tests/support/drifting_pool.hpp"
#include "tests/support/json_output.hpp"

namespace hexarena::test {
namespace {

class People : public testing::Test, protected Sandbox {
protected:
    /// Six regulars over four years, one who left early, and one who came once at the end.
    void write_club() const {
        Random random(2);
        std::string csv = DriftingPool(6, 400, 4, {}, random).csv() + "new,p1,new,2013-12-01\n";
        for (int game = 0; game < 40; ++game) {
            csv += fmt::format("old,p{},{},2011-02-01\n", game % 6,
                               game % 2 == 0 ? "first" : "second");
        }
        write("club.csv", csv);
    }

    static std::map<std::string, json> by_name(const json& list) {
        std::map<std::string, json> players;
        for (const json& player : list["players"]) {
            players[player["name"]] = player;
        }
        return players;
    }

    static std::string site_game(int number, const std::string& event,
                                 const char* moves = ";W[aa];B[bb]") {
        return fmt::format("(;FF[4]EV[{}]PB[ada]PW[bo]SZ[13]RE[B]GC[ game #{}]"
                           "SO[http://www.littlegolem.com]{})\n",
                           event, number, moves);
    }

    std::vector<std::string> periods_of(const std::string& arguments) const {
        const json history = rate_json(*this, "history " + arguments);
        std::vector<std::string> labels;
        for (const json& period : history["periods"]) {
            labels.push_back(period["period"]);
        }
        return labels;
    }
};

TEST_F(People, AMistypedYearDecidesNeitherTheModelNorARating) {
    for (const int years : {1, 4}) {
        Random random(2);
        const std::string csv = DriftingPool(6, 200, years, {}, random).csv();
        write("undated.csv", csv + "p0,p5,p0,\n");
        const json expected = rate_json(*this, "table undated.csv");
        EXPECT_EQ(expected["model"], years == 1 ? "static" : "history");
        for (const char* date : {"2100-03-01", "2001-03-01"}) {
            write("typo.csv", csv + "p0,p5,p0," + date + '\n');
            const json list = rate_json(*this, "table typo.csv");
            EXPECT_EQ(list["players"], expected["players"]);
            EXPECT_THAT(list["notes"].dump(), HasSubstr(date));
        }
    }
}

TEST_F(People, ProvisionalAndInactivePlayersAreMarkedAndCanBeLeftOut) {
    write_club();
    for (const std::string table : {"table club.csv", "table club.csv --model static"}) {
        auto players = by_name(rate_json(*this, table));
        EXPECT_EQ(players["new"]["provisional"], true);
        EXPECT_EQ(players["new"]["inactive"], false);
        EXPECT_EQ(players["old"]["provisional"], false);
        EXPECT_EQ(players["old"]["inactive"], true);
        EXPECT_EQ(players["old"]["last_played"], "2011-02");
        auto rest = by_name(rate_json(*this, table + " --no-provisional --no-inactive"));
        EXPECT_EQ(rest.size(), 6U);
        EXPECT_EQ(rest["p1"]["elo"], players["p1"]["elo"]);
        EXPECT_THAT(run("hex-rate " + table).out, ContainsRegex("old .* inactive\n"));
    }
}

TEST_F(People, EveryCommandChoosesTheModelAndSaysWhy) {
    write_club();
    for (const std::string command : {"table", "history", "player p1", "compare --name p1"}) {
        for (const auto& [options, model, reason] :
             std::vector<std::tuple<std::string, std::string, std::string>>{
                 {"", "history", "people's games"},
                 {"--model auto --anchor p1=0", "history", "people's games"},
                 {"--date 2012", "static", "at most a year"},
                 {"--date 2012 --drift 30", "history", "--drift is given"},
                 {"--prior 0", "static", "--prior is given"},
                 {"--prior 1", "static", "--prior is given"},
                 {"--anchor p1=0 --anchor p2=0", "static", "several anchors"}}) {
            const json result = rate_json(*this, fmt::format("{} club.csv {}", command, options));
            EXPECT_EQ(result["model"], model) << command << ' ' << options;
            EXPECT_THAT(result["notes"].dump(), HasSubstr(reason)) << command;
        }
    }
    for (const std::string command : {"history", "player p1"}) {
        EXPECT_THAT(must_run("hex-rate " + command + " club.csv --window 2").out,
                    HasSubstr("as --window is given"));
    }
    EXPECT_THAT(must_run("hex-rate report -o - club.csv --window 2").out,
                HasSubstr("Model: static (one strength for each player)."));
}

TEST_F(People, AHistoryOfManyStepsNeedsNoMoreMemoryThanOneOfFew) {
    Random random(3);
    write("pool.csv", DriftingPool(150, 600, 3, {}, random).csv());
    for (const std::string format : {"text", "json"}) {
        const auto peak = [&](const char* step) {
            // AddressSanitizer would otherwise hold on to freed memory.
            return must_run(
                       fmt::format("ASAN_OPTIONS=quarantine_size_mb=0 hex-rate history pool.csv "
                                   "--by {} --format {} >/dev/null",
                                   step, format))
                .peak_kilobytes;
        };
        EXPECT_LT(peak("1"), peak("year") + 10'000) << format;
    }
}

TEST_F(People, TheHistoryModelKeepsUndatedGames) {
    write_club();
    write("undated.csv", "first,second,winner\nada,bo,ada\nold,p1,old\n");
    write("site.txt", site_game(5, "null"));
    const std::string sources = " club.csv undated.csv site.txt";
    const json list = rate_json(*this, "table" + sources);
    EXPECT_EQ(list["model"], "history");
    EXPECT_EQ(list["games"], 444);
    EXPECT_THAT(list["notes"].dump(), HasSubstr("3 games without a date"));
    EXPECT_EQ(by_name(list)["old"]["last_played"], "2011-02");
    EXPECT_EQ(by_name(list)["ada"]["last_played"], nullptr);
    EXPECT_EQ(by_name(rate_json(*this, "history" + sources)["periods"].back())["old"]["games"], 41);
    EXPECT_EQ(rate_json(*this, "player ada" + sources)["peak"]["games"], 2);
}

TEST_F(People, TheHistoryModelRefusesWhatItCannotUse) {
    write_club();
    write("undated.csv", "first,second,winner\nada,bo,ada\n");
    EXPECT_THAT(run("hex-rate table undated.csv --model history").err, HasSubstr("needs dates"));
    for (const std::string rest : {"--prior 2", "--window 2", "--anchor p1=0 --anchor p2=0"}) {
        EXPECT_EQ(run("hex-rate history club.csv --model history " + rest).status, 2) << rest;
    }
    EXPECT_EQ(run("hex-rate table club.csv --model static --drift 30").status, 2);
}

TEST_F(People, APeakIsNeverBelowTheCurrentRatingAndIsTheSameInTheReport) {
    // "gone" beat "rival" before the rival's later wins showed what that was worth.
    std::string csv = "first,second,winner,date\n";
    for (int game = 0; game < 24; ++game) {
        csv += fmt::format("gone,rival,{},2020-01-05\nrival,other,{},2020-02-05\n"
                           "other,rival,{},2022-03-05\n",
                           game % 4 == 0 ? "rival" : "gone", game % 2 == 0 ? "rival" : "other",
                           game % 8 == 0 ? "other" : "rival");
    }
    write("g.csv", csv);
    for (const std::string options : {"--model static", "--window 1", "--model history"}) {
        const std::string rest = " g.csv --advantage off --anchor other=0 " + options;
        const std::string page = must_run("hex-rate report -o -" + rest).out;
        for (const std::string name : {"gone", "rival"}) {
            const json card = rate_json(*this, fmt::format("player {}{}", name, rest));
            EXPECT_GE(card["peak"]["elo"], card["elo"]) << name << rest;
            EXPECT_THAT(page, HasSubstr(R"("peak":{"elo":)" + card["peak"]["elo"].dump())) << rest;
        }
    }
    EXPECT_THAT(must_run("hex-rate player gone g.csv --model static --anchor other=0").out,
                ContainsRegex("Peak .* now\n"));
}

TEST_F(People, GameNumbersBecomeDatesWhereMonthlyEventsGiveThem) {
    write("plain.txt", site_game(950'000, "null") + site_game(650'000, "hex.mc.2001.may.2.1"));
    write("monthly.txt", site_game(600'000, "hex.mc.2006.oct.1.4") +
                             site_game(700'000, "hex.mc.2007.aug.1.1") +
                             site_game(800'000, "hex.DEFAULT.mc.2008.jun.1.2"));
    EXPECT_THAT(periods_of("plain.txt --model history"), ElementsAre("#650000", "#950000"));
    EXPECT_THAT(periods_of("plain.txt monthly.txt --model history --by month"),
                ElementsAre("2006-10", "2007-03", "2007-08", "2008-06", "2009-12"));
}

TEST_F(People, GamesInWhichAPlayerNeverMovedAreRatedOnlyOnRequest) {
    write("site.txt",
          site_game(1, "null", "") + site_game(2, "null", ";W[aa]") + site_game(3, "null"));
    EXPECT_EQ(rate_json(*this, "table site.txt")["left_out"], (json{{"unplayed", 2}}));
    const json kept = rate_json(*this, "table site.txt --keep-unplayed");
    EXPECT_EQ(kept["games"], 3);
    EXPECT_EQ(kept["unplayed"], 2);
}

TEST_F(People, InvisibleDifferencesAndAliasesMakeOnePlayer) {
    write("g.sgf",
          "(;GM[11]PB[ada "
          "lee]PW[bo]RE[B+];B[a1];W[a2])(;GM[11]PB[ada\u00a0lee]PW[bo]RE[B+];B[a1];W[a2])"
          "(;GM[11]PB[al]PW[bo]RE[B+];B[a1];W[a2])(;GM[11]PB[bo]PW[al]RE[B+];B[a1];W[a2])");
    write("g.csv", "first,second,winner\nal,cy,cy\nbo,cy,cy\n");
    const json list = rate_json(*this, "table g.sgf g.csv --alias 'al=ada lee' --player 'ada lee'");
    EXPECT_EQ(by_name(list)["ada lee"]["games"], 3);
    EXPECT_EQ(list["players"].size(), 3U);
    EXPECT_THAT(list["notes"].dump(), Not(HasSubstr("Aliases that matched no")));
}

TEST_F(People, ACardHasTheRatingOfTheWholePool) {
    write_club();
    for (const std::string rest :
         {" club.csv --by year --model static", " club.csv --by year --model history"}) {
        const json card = rate_json(*this, "player p1" + rest);
        const json listed = by_name(rate_json(*this, "history" + rest)["periods"].back())["p1"];
        EXPECT_NEAR(card["elo"], listed["elo"], 0.01);
        EXPECT_EQ(card["rank"], listed["rank"]);
        EXPECT_EQ(card["history"].back()["games"], card["games"]);
        EXPECT_GE(card["peak"]["elo"].get<double>(), card["elo"].get<double>() - 0.01);
    }
    EXPECT_EQ(rate_json(*this, "player old club.csv --by year")["history"].size(), 1U);
    EXPECT_EQ(rate_json(*this, "player new club.csv --no-provisional")["games"], 1);
    EXPECT_THAT(run("hex-rate player nwe club.csv").err, HasSubstr("did you mean \"new\""));
}

TEST_F(People, ACardCountsOpponentsBoardsOpeningsAndSwaps) {
    write("g.jsonl",
          R"({"size":5,"first":"ada","second":"bo","moves":"c3 swap a1","winner":"second"}
        {"size":5,"first":"bo","second":"ada","moves":"c3 swap a2","winner":"second"}
        {"size":7,"first":"cy","second":"ada","moves":"a1 d4","winner":"second"}
        {"size":7,"first":"cy","second":"bo","moves":"a1 d4","winner":"first"})");
    const json card = rate_json(*this, "player ada g.jsonl");
    const auto lines = [&](const char* list, const char* key) {
        std::string text;
        for (const json& line : card[list]) {
            text += fmt::format("{} {}/{}; ", line[key].get<std::string>(), line["wins"].dump(),
                                line["games"].dump());
        }
        return text;
    };
    EXPECT_EQ(lines("opponents", "name"), "bo 1/2; cy 1/1; ");
    EXPECT_EQ(lines("boards", "board"), "5x5 1/2; 7x7 1/1; ");
    EXPECT_EQ(lines("openings", "opening"),
              "5x5, opened c3 0/1; 5x5, swapped c3 1/1; 7x7, answered a1 1/1; ");
    EXPECT_EQ(lines("swaps", "choice"), "did not swap 1/1; swapped 1/1; was swapped 0/1; ");
    EXPECT_THAT(run("hex-rate player ada g.jsonl").out, HasSubstr("3, of which 2 won"));
}

/// Each twentieth of the later half is predicted from all the games before it, shuffled.
TEST_F(People, TheHistoryModelPredictsLittleGolem) {
    PATH_OR_SKIP(shared, "HEXARENA_SHARED");
    const std::string corpus = shell_word(*shared / "corpus/little-golem");
    const std::string all =
        run("hex-record convert --to jsonl --metadata --result decided --min-moves 10 " + corpus)
            .out;
    std::map<int, json> by_number;
    for (const std::string_view line : split(trim(all), '\n')) {
        const json game = json::parse(line);
        by_number.emplace(std::stoi(game["name"].get<std::string>().substr(6)), game);
    }
    std::vector<std::string> earlier;
    double loss = 0;
    int scored = 0;
    json list;
    std::map<std::string, json> players;
    for (std::size_t block = 10; const auto& [number, game] : by_number) {
        if (earlier.size() == by_number.size() * block / 20) {
            ++block;
            Random(block).shuffle(earlier);
            write("earlier", fmt::to_string(fmt::join(earlier, "\n")));
            list = rate_json(*this, "table earlier");
            players = by_name(list);
        }
        if (players.contains(game["first"]) && players.contains(game["second"])) {
            const double lead = players[game["first"]]["elo"].get<double>() -
                                players[game["second"]]["elo"].get<double>() +
                                list["advantage"]["elo"].get<double>();
            loss -= std::log(expected_score(game["winner"] == "first" ? lead : -lead));
            ++scored;
        }
        earlier.push_back(game.dump());
    }
    std::cout << "log loss: " << loss / scored << '\n';
    EXPECT_EQ(scored, 4608);
    EXPECT_LE(loss / scored, 0.521);
    const json whole = rate_json(*this, "table " + corpus, 1);
    for (std::size_t place = 0; place < 50; ++place) {
        EXPECT_GT(list["players"][place]["wins"], 0);
        EXPECT_GT(whole["players"][place]["wins"], 0);
    }
}

} // namespace
} // namespace hexarena::test
