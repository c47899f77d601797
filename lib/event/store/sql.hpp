#pragma once

// Private to lib/event/store: short ways to run statements, and to read and check their columns.

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "lib/event/store/database.hpp"

namespace hexarena {

/// A stored value that cannot be right. `Database::transact` reports it as damage to the file.
class DamagedData : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `DamagedData` unless a reference from one table to another `holds`.
inline void expect_consistent(bool holds) {
    if (!holds) {
        throw DamagedData("its players, matches and games do not fit together");
    }
}

/// The value that was parsed from stored text. Throws `DamagedData` if there is none.
template <typename Value>
Value expect_valid(std::optional<Value> parsed, const char* what) {
    if (!parsed) {
        throw DamagedData(std::string(what) + " is not valid");
    }
    return *std::move(parsed);
}

/// The entry of a map that a stored number refers to. Throws `DamagedData` if there is none.
template <typename Map>
const typename Map::mapped_type& expect_entry(const Map& map, int key) {
    const auto found = map.find(key);
    expect_consistent(found != map.end());
    return found->second;
}

namespace sql {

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

/// The present row of a query. A column is named by its number or its name.
class Row {
public:
    Row(SQLite::Database& connection, SQLite::Statement& statement)
        : connection_(connection), statement_(statement) {}

    bool is_null(auto column) const { return statement_.isColumnNull(column); }
    int number(auto column) const { return statement_.getColumn(column).getInt(); }
    std::int64_t wide(auto column) const { return statement_.getColumn(column).getInt64(); }
    double real(auto column) const { return statement_.getColumn(column).getDouble(); }
    std::string text(auto column) const { return statement_.getColumn(column).getString(); }
    /// The same without a copy. It is valid until the next row.
    const char* chars(auto column) const { return statement_.getColumn(column).getText(); }

    std::optional<int> optional_number(auto column) const {
        return is_null(column) ? std::nullopt : std::optional(number(column));
    }

    /// A player's number, which is safe to use as an index. Throws `DamagedData` if it is not.
    int player(auto column) const {
        if (player_count_ < 0) {
            player_count_ = connection_.execAndGet("SELECT count(*) FROM players").getInt();
        }
        const std::int64_t id = wide(column);
        expect_consistent(id >= 0 && id < player_count_);
        return static_cast<int>(id);
    }

private:
    SQLite::Database& connection_;
    SQLite::Statement& statement_;
    mutable int player_count_ = -1;
};

/// Calls `visit(row)` for each row, in a transaction of its own or within the one that is running.
template <typename Visitor, typename... Values>
void for_each_row(Database& database, const std::string& text, Visitor visit,
                  const Values&... values) {
    database.transact([&](SQLite::Database& connection) {
        SQLite::Statement statement(connection, text);
        const Row row(connection, with(statement, values...));
        while (statement.executeStep()) {
            visit(row);
        }
    });
}

/// What `convert` makes of each row.
template <typename Converter, typename... Values>
auto list(Database& database, const std::string& text, Converter convert, const Values&... values) {
    std::vector<std::invoke_result_t<Converter, const Row&>> items;
    for_each_row(database, text, [&](const Row& row) { items.push_back(convert(row)); }, values...);
    return items;
}

/// The same for a `convert` that returns a key and a value.
template <typename Converter>
auto map(Database& database, const std::string& text, Converter convert) {
    const auto pairs = list(database, text, convert);
    return std::map(pairs.begin(), pairs.end());
}

inline int count_players(Database& database) {
    return list(database, "SELECT count(*) FROM players",
                [](const Row& row) { return row.number(0); })
        .at(0);
}

} // namespace sql
} // namespace hexarena
