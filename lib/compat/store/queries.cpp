#include "lib/compat/store/queries.hpp"

#include "lib/store/sql.hpp"

namespace hexarena {

Conditions read_conditions(const std::filesystem::path& path) {
    Database database(path, Database::Access::read);
    return load_conditions(database);
}

std::optional<GameId> find_same_game(Database& database, PerSeat<PlayerId> players,
                                     std::int64_t moves_hash) {
    std::optional<GameId> found;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(
            connection, "SELECT game FROM games WHERE first = ? AND second = ? AND moves_hash = ?",
            [&](const SQLite::Statement& row) { found = row.getColumn(0).getInt64(); },
            players[Seat::first], players[Seat::second], moves_hash);
    });
    return found;
}

} // namespace hexarena
