#include <functional>
#include <stdexcept>

#include <SQLiteCpp/Database.h>

#include "lib/event/store/queries.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/event/store/writer.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Stores an SPRT in which "a" has beaten "b" once.
std::filesystem::path make_database(const test::Sandbox& box) {
    Database database(box / "t.db", Database::Access::create);
    const TournamentRules rules{.format = test::format_named("sprt"), .rules = {.size = {1, 1}}};
    database.transact([&](SQLite::Database&) {
        save_rules(database, rules);
        save_player(database, 0, {"a"});
        save_player(database, 1, {"b"});
        save_lineup(database, {0, 1});
        Ledger ledger;
        save_matches(database, ledger, ledger.apply({{.a = 0, .b = 1, .length = 2}}));
        save_fixtures(database, {{1, {0, 0}}});
        save_games(database, rules.rules,
                   {{1,
                     {{0, 1}},
                     {parse_moves("a1"), {0.5F}, Result{Seat::first, Reason::connection}},
                     0}});
        save_incident(database, {.game = 1}, 1);
        save_suspension(database, 1, "crashed");
    });
    return database.path();
}

void read_games(Database& database) {
    read_stored_games(database, [](GameRecord&&) {});
}

} // namespace

TEST(Database, LoadsWhatWasSaved) {
    const test::Sandbox box;
    Database database(make_database(box), Database::Access::read);
    const TournamentState state = load_existing_state(database);
    EXPECT_EQ(state.find_player("b"), 1);
    EXPECT_EQ(state.ledger.matches().at(0).wins_of(0), 1);
    EXPECT_EQ(state.suspended.at(1), "crashed");
    EXPECT_EQ(load_tallies(database).conduct.at(1).failed_starts, 1);
    EXPECT_EQ(list_games(database).at(0).result, (Result{Seat::first, Reason::connection}));
    EXPECT_EQ(load_conditions(database).players.at(1).name, "b");
    EXPECT_NO_THROW(read_games(database));
}

TEST(Database, AnErrorOfTheCallerPassesThroughAndRollsBack) {
    const test::Sandbox box;
    Database database(make_database(box), Database::Access::write);
    const auto fail_midway = [&] {
        database.transact([&](SQLite::Database&) {
            save_event(database, {.text = "lost"});
            throw std::out_of_range("our mistake");
        });
    };
    EXPECT_THAT(fail_midway, ThrowsMessage<std::out_of_range>(testing::StrEq("our mistake")));
    EXPECT_TRUE(load_events(database).empty());
}

TEST(Database, AStoredValueThatCannotBeRightIsDamage) {
    using Loader = std::function<void(Database&)>;
    const std::vector<std::pair<const char*, std::vector<Loader>>> cases{
        {"UPDATE rules SET json = '{'", {load_existing_state, load_conditions, read_games}},
        {"UPDATE rules SET json = replace(json, '1x1', 'ax1')", {load_rules}},
        {"UPDATE rules SET json = replace(json, 'sprt', 'sport')", {load_rules}},
        {R"(UPDATE rules SET json = replace(json, '"games":', '"games":-'))", {load_rules}},
        {"UPDATE versions SET identity = 'x'", {load_players}},
        {"DELETE FROM versions WHERE player = 1", {load_players, load_conditions}},
        {"UPDATE players SET position = NULL WHERE id = 1", {load_existing_state}},
        {"UPDATE matches SET b = 2", {load_existing_state, load_tallies, list_games, read_games}},
        {"UPDATE matches SET stage = -2", {load_existing_state}},
        {"UPDATE matches SET first_opening = -1", {load_existing_state}},
        {"UPDATE fixtures SET match = 1", {load_existing_state}},
        {"UPDATE fixtures SET number = 2147483647", {load_existing_state}},
        {"UPDATE results SET rules = 7", {load_existing_state, read_games}},
        {"UPDATE results SET reason = 'luck'",
         {load_existing_state, load_tallies, list_games, read_games}},
        {"UPDATE records SET moves = '?'", {read_games}},
        {"UPDATE records SET microseconds = 'long'", {read_games}},
        {"UPDATE incidents SET culprit = -1", {load_tallies}},
        {"UPDATE suspensions SET player = 2", {load_existing_state}},
        {"DROP TABLE events", {load_events}}};
    const test::Sandbox box;
    make_database(box);
    const std::string sound = box.read("t.db");
    for (const auto& [damage, loaders] : cases) {
        const std::filesystem::path path = box.write("t.db", sound);
        SQLite::Database(path.string(), SQLite::OPEN_READWRITE).exec(damage);
        Database database(path, Database::Access::read);
        for (const Loader& load : loaders) {
            EXPECT_THAT([&] { load(database); },
                        ThrowsMessage<Error>(HasSubstr("t.db is damaged: ")))
                << damage;
        }
    }
}

TEST(Database, ALongWaitForALockIsAnnounced) {
    const test::Sandbox box;
    const std::filesystem::path path = make_database(box);
    SQLite::Database other(path.string(), SQLite::OPEN_READWRITE);
    std::vector<std::string> notices;
    Database database(path, Database::Access::read, [&](const auto& notice) {
        notices.emplace_back(notice);
        other.exec("COMMIT");
    });
    other.exec("BEGIN EXCLUSIVE");
    EXPECT_EQ(load_players(database).size(), 2U);
    EXPECT_THAT(notices, ElementsAre(StartsWith("Waiting for another program")));
}

} // namespace hexarena
