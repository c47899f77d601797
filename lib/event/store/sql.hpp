#pragma once

// Private to lib/event/store: short ways to run statements and read their columns.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "lib/event/store/damaged_data.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena::sql {

template <typename Value>
void bind(SQLite::Statement& statement, int place, const Value& value) {
    if constexpr (requires { value.has_value(); }) {
        value ? bind(statement, place, *value) : statement.bind(place);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
        statement.bind(place, std::string(value));
    } else {
        statement.bind(place, value);
    }
}

/// Resets a statement and gives its parameters these values; an empty optional is null.
template <typename... Values>
SQLite::Statement& with(SQLite::Statement& statement, const Values&... values) {
    statement.reset();
    [[maybe_unused]] int place = 0;
    (bind(statement, ++place, values), ...);
    return statement;
}

template <typename... Values>
void run(SQLite::Database& connection, const char* text, const Values&... values) {
    SQLite::Statement statement(connection, text);
    with(statement, values...).exec();
}

/// The same in a transaction of its own, or within the one that is running.
template <typename... Values>
void execute(Database& database, const char* text, const Values&... values) {
    database.transact([&](SQLite::Database& connection) { run(connection, text, values...); });
}

/// Calls `visit(statement)` for each row.
template <typename Visitor, typename... Values>
void for_each_row(SQLite::Database& connection, const std::string& text, Visitor visit,
                  const Values&... values) {
    SQLite::Statement statement(connection, text);
    for (with(statement, values...); statement.executeStep();) {
        visit(statement);
    }
}

/// The same in a transaction of its own, or within the one that is running.
template <typename Visitor, typename... Values>
void query(Database& database, const std::string& text, Visitor visit, const Values&... values) {
    database.transact(
        [&](SQLite::Database& connection) { for_each_row(connection, text, visit, values...); });
}

inline std::optional<int> optional_int(const SQLite::Column& column) {
    return column.isNull() ? std::nullopt : std::optional(column.getInt());
}

inline int count_players(SQLite::Database& connection) {
    return connection.execAndGet("SELECT count(*) FROM players").getInt();
}

/// A player's number, which is safe to use as an index. Throws `DamagedData` if it is not.
inline int player_in(const SQLite::Column& column, int player_count) {
    const std::int64_t player = column.getInt64();
    expect_consistent(player >= 0 && player < player_count);
    return static_cast<int>(player);
}

} // namespace hexarena::sql
