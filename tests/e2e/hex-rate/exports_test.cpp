// A game is the same game in every file that holds it.

#include <ostream>

#include <fmt/ranges.h>

#include "lib/base/core/random.hpp"
#include "tests/e2e/hex-tourney/checks.hpp"

namespace hexarena::test {
namespace {

const std::vector<std::string> export_formats{"sgf", "jsonl", "csv", "pgn"};

/// Writes the source in each of those formats, as `STEM.FORMAT`.
void export_all(const Sandbox& box, const std::string& source, const std::string& stem) {
    for (const std::string& format : export_formats) {
        box.must_run(
            fmt::format("hex-record convert {0} --to {1} -o {2}.{1}", source, format, stem));
    }
}

/// What `hex-rate` prints, but for its count of the records that other records have replaced.
json findings_of(const Sandbox& box, const std::string& arguments) {
    const Ran ran = box.must_run("hex-rate " + arguments + " --format json");
    EXPECT_THAT(ran.err, IsEmpty()) << arguments;
    json found = json::parse(ran.out);
    if (found.contains("left_out")) {
        found["left_out"].erase("repeated");
        found["left_out"].erase("outdated");
    }
    std::erase_if(found["notes"].get_ref<json::array_t&>(),
                  [](const json& note) { return note.get<std::string>().starts_with("Left out"); });
    return found;
}

struct ExportedEvent {
    std::string format;
    std::string settings;
    int engines = 4;
};

void PrintTo(const ExportedEvent& event, std::ostream* out) {
    *out << event.format;
}

class ExportsOfAnEvent : public testing::TestWithParam<ExportedEvent> {
protected:
    /// Engines without a seed repeat their games, and one engine crashes before its first move.
    void play() const {
        const auto& [format, settings, count] = GetParam();
        std::vector<std::string> engines{entry("a", "fake-engine"),
                                         entry("b", "fake-engine seed=2"), fake("c"),
                                         fake("d", "fault=crash at=1")};
        engines.resize(count);
        if (format == "tune") {
            engines = {fake("a", "value={c}")};
        } else if (format == "sprt") {
            engines = {fake("a"), fake("b", "value=0.2")};
        }
        league.configure(fmt::format(R"("format": "{}", "board": 4, "restart": true, {},
                                        "concurrency": 1, "max_faults": 1000, "openings": {})",
                                     format, settings,
                                     format == "sprt" ? R"(["a1", "b2"])" : R"("none")"),
                         engines);
        league.must_run(League::command);
    }

    void intervene() {
        const std::vector<GameRecord> games = league.games();
        // A tuning rates only its last games.
        std::vector<GameRecord> chosen(
            GetParam().format == "tune" ? games.end() - 6 : games.begin(), games.end());
        random.shuffle(chosen);
        const auto overrule = [&](const GameRecord& game, const std::string& winner) {
            league.must_run(fmt::format("hex-tourney overrule t.db {} --winner '{}' --reason test",
                                        game.origin.game, winner));
        };
        overrule(chosen[0], "none");
        overrule(chosen[1], chosen[1].players[other(chosen[1].result.value().winner)]);
        league.must_run(fmt::format("hex-tourney replay t.db {}", chosen[2].origin.game));
        if (GetParam().format != "tune") {
            league.write("forfeit.txt", fmt::format("(;GM[11]SZ[4]PB[{}]PW[{}]RE[W+Forfeit])",
                                                    chosen[2].players[Seat::first],
                                                    chosen[2].players[Seat::second]));
            league.must_run("hex-tourney enter t.db forfeit.txt");
        } else {
            league.must_run(League::command);
        }
    }

    League league;
    Random random{derive_seed(27, GetParam().format)};
};

TEST_P(ExportsOfAnEvent, AloneOrInAnyMixtureGiveTheDatabasesRatingsAndVerdict) {
    play();
    export_all(league, "t.db", "before");
    intervene();
    // Only the database knows of a game that it has set aside and not played again.
    const bool has_gaps = [&] {
        Database database(league / "t.db", Database::Access::read);
        return !list_games_set_aside(database).empty();
    }();
    export_all(league, "t.db", "now");
    export_all(league, random.below(2) == 0 ? "now.sgf" : "now.jsonl", "again");
    league.must_run("hex-tourney games t.db --format csv >listing.csv");

    std::vector<std::string> current{"listing.csv"};
    std::vector<std::string> all{"t.db"};
    for (const std::string& format : export_formats) {
        current.insert(current.end(), {"now." + format, "again." + format});
        all.push_back("before." + format);
    }
    all.insert(all.end(), current.begin(), current.end());
    std::vector<std::string> sources = current;
    for (int mixture = 0; mixture < 6; ++mixture) {
        random.shuffle(all);
        std::vector<std::string> files(all.begin(), all.begin() + 4);
        files.push_back(has_gaps ? "t.db" : current[random.below(current.size())]);
        random.shuffle(files);
        sources.push_back(fmt::format("{}", fmt::join(files, " ")));
    }

    const json ratings = findings_of(league, "table t.db");
    EXPECT_EQ(ratings, [&] {
        json status = status_of(league)["ratings"];
        status["notes"] = ratings["notes"];
        return status;
    }());
    EXPECT_EQ(ratings["left_out"]["undecided"], 1);
    EXPECT_GE(ratings["left_out"][GetParam().format == "tune" ? "tuning" : "forfeit"], 1);
    if (GetParam().format == "round-robin") {
        EXPECT_GT(ratings["copies"], 0);
        EXPECT_GT(ratings["pairs"], 0);
    }
    for (const std::string& source : sources) {
        EXPECT_EQ(findings_of(league, "table " + source), ratings) << source;
    }
    if (GetParam().engines == 2) {
        const json verdict = findings_of(league, "sprt t.db");
        for (const std::string& source : sources) {
            EXPECT_EQ(findings_of(league, "sprt " + source), verdict) << source;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    OfEveryFormat, ExportsOfAnEvent,
    testing::Values(
        ExportedEvent{"round-robin", R"("games": 6)"}, ExportedEvent{"gauntlet", R"("games": 6)"},
        ExportedEvent{"swiss", R"("games": 4, "rounds": 2)"},
        ExportedEvent{"knockout", R"("games": 6)"}, ExportedEvent{"ladder", R"("games": 12)"},
        ExportedEvent{"adaptive", R"("games": 24)"},
        ExportedEvent{"sprt", R"("games": 40, "sprt": {"elo0": -50, "elo1": 150, "alpha": 0.1})",
                      2},
        ExportedEvent{"tune", R"("games": 12, "tune": {"games": 8, "parameters": [
                                 {"name": "c", "min": 0, "max": 1, "start": 0.1}]})",
                      2}));

class Exports : public testing::Test {
protected:
    void SetUp() override { league.must_run(League::command); }

    int games_in(const std::string& sources, int status = 0) const {
        return rate_json(league, "table " + sources, status)["games"];
    }

    const League league{R"("board": 4, "games": 6, "restart": true)", {fake("a"), fake("b")}};
};

TEST_F(Exports, DoNotBringBackAGameThatWasSetAsideOrPlayedAgain) {
    export_all(league, "t.db", "before");
    league.must_run("hex-tourney replay t.db 2");
    const json list = rate_json(league, "table before.csv t.db before.sgf");
    EXPECT_EQ(list["games"], 5);
    EXPECT_EQ(list["left_out"], (json{{"outdated", 2}, {"repeated", 10}}));

    league.configure(R"("board": 4, "games": 6, "restart": true, "seed": 2)",
                     {fake("a"), fake("b")});
    league.must_run(std::string(League::command) + " --accept-changes");
    export_all(league, "t.db", "now");
    EXPECT_EQ(findings_of(league, "table before.pgn now.csv"), findings_of(league, "table t.db"));
}

TEST_F(Exports, OfAnOverruledGameAreNotSelectedInItsPlace) {
    export_all(league, "t.db", "before");
    league.must_run("hex-tourney overrule t.db 1 --winner none --reason test");
    EXPECT_EQ(games_in("before.sgf t.db --result decided"), 5);
    EXPECT_EQ(games_in("<(hex-record convert before.sgf t.db --unique --to csv)"), 5);
}

TEST_F(Exports, ThatWereEditedAreContradicted) {
    league.must_run(R"(hex-record convert t.db --to pgn -o t.pgn
        sed '0,/^$/s/"1-0"/"X"/; 0,/^$/s/"0-1"/"1-0"/; s/"X"/"0-1"/; /^[01]-[01]$/s/.*/*/' t.pgn >edited.pgn)");
    const Ran with_database = league.run("hex-rate table edited.pgn t.db --format json");
    EXPECT_THAT(with_database.err, HasSubstr("another result in the database t.db"));
    EXPECT_EQ(json::parse(with_database.out)["players"],
              rate_json(league, "table t.db")["players"]);
    EXPECT_EQ(games_in("edited.pgn t.pgn", 1), 5);
    EXPECT_THAT(league.run("sed s/HexMoves/Other/ t.pgn | hex-rate table -").err,
                HasSubstr("the value of moves is missing"));
}

TEST_F(Exports, OfCopiesOfADatabaseThatWentOnSeparatelyKeepAllTheirGames) {
    league.must_run("cp t.db u.db; hex-tourney run t.json --db u.db --games 8");
    league.configure(R"("board": 5, "games": 8, "restart": true)", {fake("a"), fake("b")});
    league.must_run(std::string(League::command) + " --accept-changes");
    const Ran ran = league.must_run("hex-rate table u.db <(hex-record convert t.db --to csv)");
    EXPECT_THAT(ran.out, AllOf(HasSubstr("10 games"), HasSubstr("boards (4x4, 5x5)")));
    EXPECT_THAT(ran.err, HasSubstr("so both games count"));
}

TEST_F(Exports, ThatASpreadsheetHasSortedAndSavedStayTheSameGames) {
    league.must_run(R"(hex-record convert t.db --to csv |
        awk -F, -v 'OFS=;' 'NR > 1 { $6 = $6 ".0" } { $13 = toupper($13); print }' >saved.csv
        (head -1 saved.csv; tail -n +2 saved.csv | tac) >sorted.csv)");
    for (const std::string source : {"sorted.csv", "sorted.csv t.db"}) {
        EXPECT_EQ(findings_of(league, "table " + source), findings_of(league, "table t.db"));
    }
}

TEST_F(Exports, WithARowCopiedForOtherPlayersKeepBothGames) {
    league.must_run(R"(hex-record convert t.db --to csv -o t.csv
        (cat t.csv; sed -n '2s/^[ab],[ab],[ab],/x,y,y,/p' t.csv) >more.csv)");
    for (const std::string sources : {"more.csv", "t.db more.csv"}) {
        const Ran ran = league.must_run("hex-rate table --format json " + sources);
        EXPECT_EQ(json::parse(ran.out)["games"], 7);
        EXPECT_THAT(ran.err, HasSubstr("has other players"));
    }
}

TEST_F(Exports, WithRenamedPlayersCountOnceInAnyOrder) {
    league.must_run(R"(hex-record convert t.db --to sgf -o t.sgf
        hex-record convert t.db --alias a=z --to sgf -o alias.sgf
        sed 's/\[a\]/[z]/' t.sgf >edited.sgf)");
    for (const std::string renamed : {"alias.sgf", "edited.sgf"}) {
        EXPECT_EQ(games_in("t.sgf " + renamed), 6);
        EXPECT_EQ(findings_of(league, "table t.sgf " + renamed),
                  findings_of(league, "table " + renamed + " t.sgf"));
    }
}

TEST_F(Exports, WithoutTheirHashesKeepTheirOtherColumns) {
    league.must_run("hex-record convert t.db --to csv | cut -d, -f1-9,11,12,14- >cut.csv");
    const Ran ran = league.must_run("hex-rate table cut.csv cut.csv --format json");
    EXPECT_THAT(ran.err, HasSubstr("lost their play_hash"));
    EXPECT_EQ(json::parse(ran.out)["games"], 6);
    EXPECT_EQ(json::parse(ran.out)["copies"], 0);
}

TEST_F(Exports, CannotHaveAVoidGameWithAWinner) {
    EXPECT_EQ(games_in(R"(<(hex-record convert t.db --to csv | sed -E '2s/,(\r?)$/,yes\1/'))", 1),
              5);
}

TEST_F(Exports, BesideTheirDatabaseLeaveItsReportWhole) {
    league.must_run("hex-record convert t.db --to csv -o t.csv");
    league.write("club.csv", "first,second,winner\nx,y,x\n");
    const auto shows_event = [&](const std::string& sources) {
        return league.must_run("hex-rate report -o - " + sources).out.find("6 games played, ") !=
               std::string::npos;
    };
    EXPECT_TRUE(shows_event("t.csv t.db"));
    EXPECT_FALSE(shows_event("club.csv t.db"));
}

TEST_F(Exports, AsHsgfKeepRulings) {
    const GameRecord game = league.games()[1];
    ASSERT_EQ(game.result.value().reason, Reason::connection);
    league.must_run("hex-tourney overrule t.db 1 --winner none --reason test; "
                    "hex-tourney overrule t.db 2 --reason test --winner " +
                    game.players[other(game.result.value().winner)]);
    for (const std::string route : {"", "| hex-record convert - --to sgf"}) {
        const auto games = objects_in(league
                                          .must_run("hex-record convert t.db --to hsgf " + route +
                                                    "| hex-record convert - --to jsonl")
                                          .out);
        ASSERT_EQ(games.size(), 6U);
        EXPECT_EQ(games[0]["winner"], nullptr);
        EXPECT_EQ(games[1]["winner"], name_of(other(game.result.value().winner)));
    }
    EXPECT_EQ(findings_of(league, "table <(hex-record convert t.db --to hsgf 2>/dev/null) t.db"),
              findings_of(league, "table t.db"));
}

TEST_F(Exports, OfEarlierReleasesAreKnownByTheirNames) {
    league.must_run(R"(hex-record convert t.db --to sgf | sed -E 's/HX[IBWC]\[[^]]*\]//g' >old.sgf
                       hex-record convert t.db --to csv | cut -d, -f1-11 >old.csv)");
    EXPECT_EQ(findings_of(league, "table old.sgf old.csv t.db"), findings_of(league, "table t.db"));
    EXPECT_EQ(games_in("<(sed -E '0,/RO\\[[^]]*\\]|GN/s//RO[tuning]&/' old.sgf)"), 5);
}

TEST(OtherProgramsGames, CountOnceAndAreDatedAndLeftOutAlikeInEveryExport) {
    const Sandbox box;
    std::string site;
    for (int game = 0; game < 12; ++game) {
        site += fmt::format("(;FF[4]EV[hex.mc.{}.jun.1.1]PB[{}]PW[cy]SZ[13]RE[{}]GC[ game #{}]"
                            "SO[http://www.littlegolem.com]{})\n",
                            2004 + game / 2, game % 2 == 0 ? "ada" : "bo",
                            game % 3 == 0 ? 'W' : 'B', 100'000 + 50'000 * game,
                            game == 0   ? ""
                            : game == 1 ? ";W[aa]"
                                        : fmt::format(";W[a{:c}];B[bb]", 'a' + game));
    }
    box.write("site.txt", site + "(;GM[11]PB[ada]PW[bo]RO[tuning]RE[B+];B[a1];W[a2])");
    export_all(box, "site.txt", "site");
    for (const std::string flags : {"--model history", "--keep-unplayed", "--alias bo=dan"}) {
        const json expected = findings_of(box, "table site.txt " + flags);
        EXPECT_EQ(expected["games"], flags == "--keep-unplayed" ? 13 : 11);
        for (const std::string source : {"site.sgf", "site.jsonl", "site.csv", "site.pgn", "."}) {
            EXPECT_EQ(findings_of(box, fmt::format("table {} {}", source, flags)), expected)
                << source << ' ' << flags;
        }
    }
}

TEST(OtherProgramsGames, InATableAreNotMergedByItsOwnColumns) {
    const Sandbox box;
    box.write("club.csv", "first,second,winner,game_id,name,board,moves\n"
                          "a,b,a,1,final,2,0\na,b,a,1,final,3,0\n");
    const json list = rate_json(box, "table club.csv club.csv");
    EXPECT_EQ(list["games"], 4);
    EXPECT_THAT(list["notes"].dump(), Not(HasSubstr("boards")));
}

} // namespace
} // namespace hexarena::test
