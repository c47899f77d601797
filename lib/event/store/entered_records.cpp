#include "lib/event/store/entered_records.hpp"

#include "lib/event/store/sql.hpp"

namespace hexarena {

void save_entered_records(Database& database,
                          const std::vector<std::pair<GameId, const OutsideGame*>>& games) {
    database.transact([&](SQLite::Database& connection) {
        SQLite::Statement insert(
            connection, "INSERT INTO entered_records SELECT id, ?, ?, ?, ?, ? FROM results "
                        "WHERE fixture = ? AND NOT superseded");
        for (const auto& [number, game] : games) {
            const GameRecord& record = game->record;
            sql::with(insert, record.event, record.round, record.date, record.name,
                      game->annotations, number)
                .exec();
        }
    });
}

std::vector<StoredEntry> load_entered_games(Database& database) {
    const auto entry_in = [](const sql::Row& row) {
        const bool has_moves = row.number(5) > 0;
        return StoredEntry{row.wide(0),
                           {.players = {{row.player(1), row.player(2)}},
                            .winner = parse_seat(row.chars(3)),
                            .is_forfeit = !has_moves && row.chars(4) == name_of(Reason::forfeit),
                            .date = row.text(6),
                            .round = row.text(7),
                            .name = row.text(8),
                            .place = Fixture{row.number(9), row.number(10)}},
                           has_moves};
    };
    return sql::list(
        database,
        "SELECT game, first, second, winner, reason, length, date, round, name, match, "
        "number FROM games LEFT JOIN entered_records USING (result) "
        "WHERE opening IS NULL ORDER BY result",
        entry_in);
}

std::set<Fixture> load_replayed_places(Database& database) {
    std::set<Fixture> places;
    sql::for_each_row(
        database,
        "SELECT match, number FROM results JOIN fixtures ON fixtures.id = fixture WHERE superseded",
        [&](const sql::Row& row) { places.insert({row.number(0), row.number(1)}); });
    return places;
}

std::map<GameId, std::string> load_annotations(Database& database) {
    return sql::map(
        database,
        "SELECT fixture, annotations FROM entered_records CROSS JOIN results "
        "ON id = result WHERE annotations != '' AND NOT superseded",
        [](const sql::Row& row) { return std::pair(GameId{row.wide(0)}, row.text(1)); });
}

} // namespace hexarena
