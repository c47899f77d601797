#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/writer.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// A round-robin of two games between ada and bo.
class Status : public testing::Test {
protected:
    Status() {
        save_rules(database, rules);
        save_player(database, 0, {"ada"});
        save_player(database, 1, {"bo"});
        save_lineup(database, {0, 1});
        plan(2);
        save_fixtures(database, {{1, {0, 0}}, {2, {0, 1}}});
    }

    void plan(int games) {
        Ledger ledger;
        save_matches(database, ledger, ledger.apply({{.a = 0, .b = 1, .length = games}}));
    }

    void let_bo_win(GameId game) {
        const bool bo_opens = game == 2;
        const Result result{bo_opens ? Seat::first : Seat::second, Reason::resignation};
        save_games(
            database, rules.rules,
            {{game, {{bo_opens ? 1 : 0, bo_opens ? 0 : 1}}, {parse_moves("a1 b2"), {}, result}}});
    }

    const TournamentRules rules;
    const test::Sandbox folder;
    Database database{folder / "t.db", Database::Access::create};
};

TEST_F(Status, HasAChampionOnlyOnceEveryGameIsPlayed) {
    let_bo_win(1);
    EXPECT_EQ(load_status(database).games_left, 1);
    EXPECT_THAT(conclusions(load_status(database)), ElementsAre());
    let_bo_win(2);
    EXPECT_THAT(conclusions(load_status(database)), ElementsAre("Champion: bo."));
}

TEST_F(Status, CountsTheSwapsOfGamesThatWerePlayedElsewhere) {
    save_games(database, rules.rules, {{1, {{0, 1}}, {parse_moves("a1 swap"), {}, Result()}}});
    const std::vector<PlayerTally> after_one = load_status(database).tallies.conduct;
    EXPECT_EQ(after_one[1].swap_chances, 1);
    EXPECT_EQ(after_one[1].swaps, 1);
    let_bo_win(2);
    const Conduct ada = load_status(database).tallies.conduct[0];
    EXPECT_EQ(ada.swap_chances, 1);
    EXPECT_EQ(ada.swaps, 0);
}

TEST_F(Status, CountsARepeatThatAFaultEnded) {
    plan(4);
    save_fixtures(database, {{3, {0, 2}}});
    for (const GameId game : {1, 3}) {
        const Result crash{Seat::first, Reason::crash};
        save_games(database, rules.rules, {{game, {{0, 1}}, {parse_moves("a1"), {}, crash}}});
    }
    EXPECT_EQ(status_json(load_status(database))["repeats"], 1);
}

TEST_F(Status, AFollowerSeesEachResultAndCountsFaultsAsTheWholeStatusDoes) {
    save_games(database, rules.rules,
               {{1, {{0, 1}}, {parse_moves("a1"), {}, Result{Seat::first, Reason::crash}}}});
    save_incident(database, {.game = 1, .played = PlayedGame()}, 1);
    StandingsReader reader(database.path());
    const TournamentStatus& seen = reader.read();
    EXPECT_EQ(seen.games_played, 1);
    EXPECT_EQ(seen.progress.state, EventState::stopped);
    EXPECT_EQ(seen.faults.at(1), load_status(database).tallies.conduct[1].faults.at(Reason::crash));
}

TEST_F(Status, ASheetOfMarksHasItsColumnsWhateverHasHappened) {
    EXPECT_THAT(standings_table(load_status(database)).headings, Not(Contains("Byes")));
    EXPECT_THAT(
        marks_table(load_status(database)).headings,
        testing::IsSupersetOf({"Points", "Undecided", "Byes", "Forfeit wins", "Forfeit losses"}));
}

TEST_F(Status, TheCrosstableListsTheLeaderFirst) {
    let_bo_win(1);
    let_bo_win(2);
    std::vector<std::string> cells;
    for (const std::vector<Field>& row : crosstable(load_status(database)).rows) {
        for (const Field& field : row) {
            cells.push_back(field.text());
        }
    }
    EXPECT_THAT(cells, ElementsAre("1", "bo", ".", "2-0", "2", "ada", "0-2", "."));
}

TEST_F(Status, SaysWhichGamesWaitForASuspendedEngine) {
    let_bo_win(1);
    EXPECT_THAT(describe_waiting_games(load_status(database)), ElementsAre());
    save_suspension(database, 0, "could not be started");
    EXPECT_THAT(describe_waiting_games(load_status(database)),
                ElementsAre(R"(1 game waits for "ada", which could not be started: 1 against bo.)",
                            HasSubstr("hex-tourney withdraw")));
}

} // namespace
} // namespace hexarena
