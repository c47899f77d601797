#include <SQLiteCpp/SQLiteCpp.h>

#include "lib/event/store/events.hpp"
#include "lib/event/store/schema.hpp"
#include "lib/event/store/state.hpp"
#include "lib/event/store/writer.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

std::vector<std::string> fields_of(const std::vector<TournamentEvent>& events) {
    std::vector<std::string> lines(events.size());
    std::ranges::transform(events, lines.begin(), [](const TournamentEvent& event) {
        return fmt::format("{}|{}|{}|{}", name_of(event.kind), event.player, event.game.value_or(0),
                           event.setting);
    });
    return lines;
}

/// A database of schema 5, whose events are only sentences.
std::filesystem::path with_old_rows(const Sandbox& box, const std::string& rows) {
    SQLite::Database old((box / "old.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    for (const SchemaStep& step : std::span(schema_steps()).first(5)) {
        old.exec(step.upgrade);
    }
    old.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = 5; {}",
                         database_application_id, rows));
    return box / "old.db";
}

} // namespace

TEST(Events, OldSentencesGetAKindAndFieldsWhetherTheyAreReadOrMigrated) {
    const Sandbox box;
    const auto path = with_old_rows(box, R"sql(
        INSERT INTO players (id, name) VALUES (0, 'a'), (1, 'a; b');
        INSERT INTO events (text) VALUES ('Withdrew a; b; its finished games stand.'),
            ('Reinstated a.'), ('"a" could not be started, and is withdrawn: its games stand.'),
            ('Overruled game 17 (a - b, undecided), now undecided: see game 3'),
            ('Game 4: a - b: interrupted after 2 moves, and goes on from there.'),
            ('Accepted a change of board: was 5x5, is 7x7'),
            ('Accepted a change of engine "a": command: was x --key 1, is x --key 2'),
            ('Accepted a change of engine "a": environment: was KEY=1, is KEY=2'), ('A note'))sql");
    for (const auto access : {Database::Access::read, Database::Access::write}) {
        Database database(path, access);
        std::vector<TournamentEvent> events = load_events(database);
        EXPECT_THAT(fields_of(events),
                    ElementsAre("withdrawal|a; b|0|", "reinstatement|a|0|", "failure|a|0|",
                                "ruling||17|", "interruption||4|", "rule-change||0|board",
                                "engine-change|a|0|command", "engine-change|a|0|environment",
                                "other||0|"));
        hide_commands(events);
        EXPECT_EQ(events[6].text, R"(Accepted a change of engine "a": command.)");
    }
}

TEST(Events, AnOldSentenceThatFitsTwoPlayersNamesNeither) {
    const Sandbox box;
    const std::string start(40, 'x');
    Database database(with_old_rows(box, fmt::format(R"sql(
        INSERT INTO players (id, name) VALUES (0, '{0}1'), (1, '{0}2');
        INSERT INTO events (text) VALUES ('Accepted a change of engine "{0}...": setup: was 1, is 2'))sql",
                                                     start)),
                      Database::Access::read);
    std::vector<TournamentEvent> events = load_events(database);
    hide_commands(events);
    EXPECT_EQ(events.at(0).text, "Accepted a change of an engine: setup.");
}

TEST(Events, KeepTheirFields) {
    const Sandbox box;
    Database database(box / "t.db", Database::Access::create);
    save_player(database, 0, {"ada"});
    save_event(database, {EventKind::engine_change, "any words", "ada", 7, "time"});
    EXPECT_THAT(fields_of(load_events(database)), ElementsAre("engine-change|ada|7|time"));
}

TEST(DrawnValues, ThoseOfAnOldTuningAreKeptAndNewOnesFollowThem) {
    const Sandbox box;
    const auto path = with_old_rows(box, "INSERT INTO probes VALUES (0, '1 2', '3 4'), (1, '5 6', "
                                         "'7 0.1'); INSERT INTO tuned_values VALUES (2, '8 9')");
    std::vector<DrawnValues> expected{
        {"probe", 0, {1, 2, 3, 4}}, {"probe", 1, {5, 6, 7, 0.1}}, {"final", 2, {8, 9}}};
    {
        Database reader(path, Database::Access::read);
        EXPECT_EQ(load_state(reader).ledger.drawn, expected);
    }
    Database database(path, Database::Access::write);
    Ledger ledger = load_state(database).ledger;
    ledger.drawn.push_back(expected.emplace_back(DrawnValues{"probe", 2, {0, 0, 1e-9, 1}}));
    save_drawn_values(database, ledger);
    EXPECT_EQ(load_state(database).ledger.drawn, expected);
}

} // namespace hexarena::test
