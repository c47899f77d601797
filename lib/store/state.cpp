#include "lib/store/state.hpp"

#include <algorithm>

#include "lib/core/enum_words.hpp"
#include "lib/store/sql.hpp"
#include "lib/values/game_trace.hpp"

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

void load_departures(SQLite::Database& connection, Ledger& ledger) {
    sql::for_each_row(connection, "SELECT player, terms, turn FROM departures",
                      [&](const SQLite::Statement& row) {
                          const PlayerId player = row.getColumn(0).getInt();
                          const auto terms = enumerator_named<WithdrawalTerms>(
                              row.getColumn(1).getText(), withdrawal_term_names);
                          expect_consistent(player >= 0 && player < ledger.player_count && terms);
                          ledger.departures[player] = {*terms, row.getColumn(2).getInt()};
                      });
}

void load_games(SQLite::Database& connection, TournamentState& state) {
    const std::map<int, TournamentRules> rules = load_all_rules(connection);
    const auto load_game = [&](const SQLite::Statement& row) {
        const auto text = [&](int column) { return row.getColumn(column).getText(); };
        state.last_game = row.getColumn(0).getInt64();
        const Fixture fixture{row.getColumn(1).getInt(), row.getColumn(2).getInt()};
        Match& match = state.ledger.match(fixture.match);
        expect_consistent(fixture.number >= 0 && match.b);
        if (row.isColumnNull(3)) {
            state.unplayed[state.last_game] = fixture;
            return;
        }
        const auto winner = parse_seat(text(4));
        GameTrace trace;
        if (winner && !row.isColumnNull(6)) {
            trace = trace_of(rules.at(row.getColumn(3).getInt()).rules, text(6),
                             row.getColumn(7).getInt64(),
                             Result{*winner, parse_reason(text(5)).value()});
        }
        match.record(fixture.number, winner, trace);
        if (row.getColumn(8).getInt() == 0 && text(5) == name_of(Reason::forfeit)) {
            match.mark_as_forfeit(fixture.number);
        }
    };
    sql::for_each_row(
        connection,
        "SELECT fixtures.id, match, number, rules, "
        "iif(grounds IS NULL, results.winner, rulings.winner), "
        "iif(grounds IS NULL, reason, 'ruling'), opening, moves_hash, length FROM fixtures "
        "LEFT JOIN results ON fixture = fixtures.id AND NOT superseded "
        "LEFT JOIN rulings ON result = results.id ORDER BY fixtures.id",
        load_game);
    sql::for_each_row(connection, "SELECT fixture FROM abandoned",
                      [&](const SQLite::Statement& row) {
                          if (const auto game = state.unplayed.find(row.getColumn(0).getInt64());
                              game != state.unplayed.end()) {
                              state.ledger.match(game->second.match).abandon(game->second.number);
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

std::map<int, TournamentRules> load_all_rules(SQLite::Database& connection) {
    std::map<int, TournamentRules> rules;
    sql::for_each_row(connection, "SELECT id, json FROM rules", [&](const SQLite::Statement& row) {
        rules[row.getColumn(0).getInt()] = parse_tournament_rules(row.getColumn(1).getString());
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

std::map<PlayerId, std::string> load_suspensions(Database& database) {
    std::map<PlayerId, std::string> causes;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(connection, "SELECT player, cause FROM suspensions",
                          [&](const SQLite::Statement& row) {
                              causes[row.getColumn(0).getInt()] = row.getColumn(1).getString();
                          });
    });
    return causes;
}

TournamentState load_state(Database& database) {
    TournamentState state;
    database.transact([&](SQLite::Database& connection) {
        state.rules = load_rules(database);
        state.players = load_players(database);
        state.ledger.player_count = static_cast<int>(state.players.size());
        load_lineup(connection, state.ledger);
        state.suspended = load_suspensions(database);
        load_departures(connection, state.ledger);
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
