#include "lib/event/store/state.hpp"

#include <algorithm>
#include <exception>
#include <limits>
#include <new>
#include <utility>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/damaged_data.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/ratings/lists/game_trace.hpp"
#include "lib/ratings/stats/repeats.hpp"

namespace hexarena {
namespace {

/// Parses a column of JSON text, and turns a failure into `DamagedData`.
template <typename Parser>
auto parse_column(const SQLite::Column& column, Parser parse) {
    const std::string text = column.getString();
    try {
        return parse(text);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        throw DamagedData(error.what());
    }
}

TournamentRules rules_in(const SQLite::Column& column) {
    return parse_column(column, parse_tournament_rules);
}

void load_drawn_values(SQLite::Database& connection, Ledger& ledger) {
    sql::for_each_row(
        connection, "SELECT purpose, number, numbers FROM drawn_values ORDER BY id",
        [&](const SQLite::Statement& row) {
            DrawnValues drawn{row.getColumn(0).getString(), row.getColumn(1).getInt()};
            for (const std::string_view word : split_words(row.getColumn(2).getText())) {
                drawn.values.push_back(expect_valid(parse_number<double>(word), "a drawn value"));
            }
            ledger.drawn.push_back(std::move(drawn));
        });
}

void load_lineup(SQLite::Database& connection, Ledger& ledger) {
    sql::for_each_row(connection, "SELECT id, position, withdrawn FROM players ORDER BY position",
                      [&](const SQLite::Statement& row) {
                          const PlayerId player =
                              sql::player_in(row.getColumn(0), ledger.player_count);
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
                              encounter.stage >= Encounter::unscheduled && encounter.length >= 0 &&
                              encounter.first_opening >= 0 &&
                              ledger.add(encounter) == row.getColumn(0).getInt());
        });
}

void load_departures(SQLite::Database& connection, Ledger& ledger) {
    sql::for_each_row(
        connection, "SELECT player, terms, turn FROM departures",
        [&](const SQLite::Statement& row) {
            const PlayerId player = sql::player_in(row.getColumn(0), ledger.player_count);
            const auto terms = enumerator_named<WithdrawalTerms>(row.getColumn(1).getText(),
                                                                 withdrawal_term_names);
            ledger.departures[player] = {expect_valid(terms, "the kind of a withdrawal"),
                                         row.getColumn(2).getInt()};
        });
}

void load_games(SQLite::Database& connection, const std::set<PlayerId>& replayed,
                TournamentState& state) {
    const std::map<int, TournamentRules> rules = load_all_rules(connection);
    const auto load_game = [&](const SQLite::Statement& row) {
        const auto text = [&](int column) { return row.getColumn(column).getText(); };
        state.last_game = row.getColumn(0).getInt64();
        const Fixture fixture{row.getColumn(1).getInt(), row.getColumn(2).getInt()};
        expect_consistent(fixture.match >= 0 && fixture.match < std::ssize(state.ledger.matches()));
        Match& match = state.ledger.match(fixture.match);
        expect_consistent(fixture.number >= 0 && fixture.number < std::numeric_limits<int>::max() &&
                          match.b);
        const bool is_replayed = replayed.contains(match.a) || replayed.contains(*match.b);
        if (row.isColumnNull(3) || (is_replayed && !row.isColumnNull(6))) {
            state.unplayed[state.last_game] = fixture;
            return;
        }
        const auto winner = parse_seat(text(4));
        GameTrace trace;
        if (winner && !row.isColumnNull(6)) {
            trace = trace_of(
                expect_entry(rules, row.getColumn(3).getInt()).rules, text(6),
                row.getColumn(7).getInt64(),
                Result{*winner, expect_valid(parse_reason(text(5)), "the reason for a result")});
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
        sql::for_each_row(
            connection, "SELECT json FROM rules ORDER BY id DESC LIMIT 1",
            [&](const SQLite::Statement& row) { rules = rules_in(row.getColumn(0)); });
    });
    return rules;
}

std::map<int, TournamentRules> load_all_rules(SQLite::Database& connection) {
    std::map<int, TournamentRules> rules;
    sql::for_each_row(connection, "SELECT id, json FROM rules", [&](const SQLite::Statement& row) {
        rules[row.getColumn(0).getInt()] = rules_in(row.getColumn(1));
    });
    return rules;
}

std::vector<StoredPlayer> load_players(Database& database) {
    std::vector<StoredPlayer> players;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(
            connection,
            "SELECT players.name, identity, program, engine_name, engine_version, dialect, "
            "max(versions.id), players.id, series.name, coalesce(swept, '{}'), inputs "
            "FROM players JOIN versions ON versions.player = players.id "
            "LEFT JOIN series ON series.player = players.id GROUP BY players.id ORDER BY "
            "players.id",
            [&](const SQLite::Statement& row) {
                const auto text = [&](int column) { return row.getColumn(column).getString(); };
                expect_consistent(row.getColumn(7).getInt64() == std::ssize(players));
                players.push_back(
                    {text(0),
                     {parse_column(row.getColumn(1), parse_facts), text(2), text(3), text(4),
                      text(5), row.isColumnNull(10) ? std::nullopt : std::optional(text(10))},
                     {text(8), parse_column(row.getColumn(9), parse_facts)}});
            });
        expect_consistent(std::ssize(players) == sql::count_players(connection));
    });
    return players;
}

std::map<PlayerId, std::string> load_suspensions(Database& database) {
    std::map<PlayerId, std::string> causes;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(connection, "SELECT player, cause FROM suspensions",
                          [&](const SQLite::Statement& row) {
                              causes[sql::player_in(row.getColumn(0), player_count)] =
                                  row.getColumn(1).getString();
                          });
    });
    return causes;
}

TournamentState load_state(Database& database, const std::set<PlayerId>& replayed) {
    TournamentState state;
    database.transact([&](SQLite::Database& connection) {
        state.rules = load_rules(database);
        state.players = load_players(database);
        state.ledger.player_count = static_cast<int>(state.players.size());
        load_lineup(connection, state.ledger);
        state.suspended = load_suspensions(database);
        load_departures(connection, state.ledger);
        load_matches(connection, state.ledger);
        load_games(connection, replayed, state);
        load_drawn_values(connection, state.ledger);
        expect_consistent(!state.rules || state.rules->format->fits(state.ledger));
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
