#include "lib/store/state.hpp"

#include <algorithm>

#include "lib/store/sql.hpp"

namespace hexarena {
namespace {

/// `transact` reports the exception as damage to the file.
void expect_consistent(bool holds) {
    if (!holds) {
        throw std::out_of_range("its players, matches and games do not fit together");
    }
}

void load_lineup(SQLite::Database& connection, Ledger& ledger) {
    sql::for_each_row(connection, "SELECT id, position, withdrawn FROM players ORDER BY position",
                      [&](const SQLite::Statement& row) {
                          const PlayerId player = row.getColumn(0).getInt();
                          expect_consistent(player >= 0 && player < ledger.player_count);
                          if (!row.getColumn(1).isNull()) {
                              ledger.lineup.push_back(player);
                          }
                          if (row.getColumn(2).getInt() != 0) {
                              ledger.withdrawn.push_back(player);
                          }
                      });
}

void load_matches(SQLite::Database& connection, Ledger& ledger) {
    const auto is_player = [&](PlayerId id) { return id >= 0 && id < ledger.player_count; };
    sql::for_each_row(
        connection, "SELECT id, stage, a, b, length, first_opening FROM matches ORDER BY id",
        [&](const SQLite::Statement& row) {
            const Encounter encounter{row.getColumn(1).getInt(), row.getColumn(2).getInt(),
                                      sql::optional_int(row.getColumn(3)),
                                      row.getColumn(4).getInt(), row.getColumn(5).getInt()};
            expect_consistent(is_player(encounter.a) && is_player(encounter.b.value_or(0)) &&
                              ledger.add(encounter) == row.getColumn(0).getInt());
        });
}

void load_games(SQLite::Database& connection, TournamentState& state) {
    sql::for_each_row(connection,
                      "SELECT fixtures.id, match, number, results.id, "
                      "iif(grounds IS NULL, results.winner, rulings.winner) FROM fixtures "
                      "LEFT JOIN results ON fixture = fixtures.id AND NOT superseded "
                      "LEFT JOIN rulings ON result = results.id ORDER BY fixtures.id",
                      [&](const SQLite::Statement& row) {
                          state.last_game = row.getColumn(0).getInt64();
                          const Fixture fixture{row.getColumn(1).getInt(),
                                                row.getColumn(2).getInt()};
                          Match& match = state.ledger.match(fixture.match);
                          expect_consistent(fixture.number >= 0 && match.b);
                          if (row.isColumnNull(3)) {
                              state.unplayed[state.last_game] = fixture;
                          } else {
                              match.record(fixture.number, parse_seat(row.getColumn(4).getText()));
                          }
                      });
}

} // namespace

std::optional<PlayerId> TournamentState::find_player(const std::string& name) const {
    const auto found = std::ranges::find(players, name, &StoredPlayer::name);
    return found == players.end() ? std::nullopt : std::optional<PlayerId>(found - players.begin());
}

std::optional<TournamentRules> load_rules(Database& database) {
    std::optional<TournamentRules> rules;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(connection, "SELECT json FROM rules ORDER BY id DESC LIMIT 1",
                          [&](const SQLite::Statement& row) {
                              rules = parse_tournament_rules(row.getColumn(0).getString());
                          });
    });
    return rules;
}

std::vector<StoredPlayer> load_players(Database& database) {
    std::vector<StoredPlayer> players;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(
            connection,
            "SELECT name, identity, program, engine_name, engine_version, dialect, "
            "max(versions.id) "
            "FROM players JOIN versions ON player = players.id GROUP BY player ORDER BY player",
            [&](const SQLite::Statement& row) {
                const auto text = [&](int column) { return row.getColumn(column).getString(); };
                players.push_back(
                    {text(0), {parse_facts(text(1)), text(2), text(3), text(4), text(5)}});
            });
    });
    return players;
}

TournamentState load_state(Database& database) {
    TournamentState state;
    database.transact([&](SQLite::Database& connection) {
        state.rules = load_rules(database);
        state.players = load_players(database);
        state.ledger.player_count = static_cast<int>(state.players.size());
        load_lineup(connection, state.ledger);
        load_matches(connection, state.ledger);
        load_games(connection, state);
    });
    return state;
}

TournamentState load_existing_state(Database& database) {
    TournamentState state = load_state(database);
    if (!state.rules) {
        throw Error(database.path().string() + " holds no tournament yet");
    }
    return state;
}

} // namespace hexarena
