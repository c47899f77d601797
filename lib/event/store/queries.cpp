#include "lib/event/store/queries.hpp"

#include <algorithm>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/event/store/damaged_data.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

/// Reads a row that starts with game, first, second, winner and reason.
StoredGame game_in(const SQLite::Statement& row, int player_count) {
    StoredGame game{row.getColumn(0).getInt64(),
                    {{sql::player_in(row.getColumn(1), player_count),
                      sql::player_in(row.getColumn(2), player_count)}}};
    if (const auto winner = parse_seat(row.getColumn(3).getText())) {
        game.result = Result{*winner, expect_valid(parse_reason(row.getColumn(4).getText()),
                                                   "the reason for a result")};
    }
    return game;
}

void tally_games(SQLite::Database& connection, int player_count, TournamentTallies& tallies) {
    const std::map<int, TournamentRules> rules = load_all_rules(connection);
    sql::for_each_row(
        connection,
        "SELECT game, first, second, winner, reason, host, opening, length, swapped, "
        "first_seconds, second_seconds, rules FROM games",
        [&](const SQLite::Statement& row) {
            const StoredGame game = game_in(row, player_count);
            const std::optional<int> swapped = sql::optional_int(row.getColumn(8));
            const GameSummary summary{
                .rules = expect_entry(rules, row.getColumn(11).getInt()).rules,
                .result = game.result,
                .opening_length = static_cast<int>(split_words(row.getColumn(6).getText()).size()),
                .length = row.getColumn(7).getInt(),
                .swapped = swapped ? std::optional(*swapped != 0) : std::nullopt,
                .seconds = {{row.getColumn(9).getDouble(), row.getColumn(10).getDouble()}}};
            for (const Seat seat : both_seats) {
                tallies.conduct.at(game.players[seat]).add(summary, seat);
            }
            if (!row.getColumn(6).isNull()) {
                HostTally& host = tallies.hosts[row.getColumn(5).getString()];
                ++host.games;
                host.time_losses += game.result && game.result->reason == Reason::time ? 1 : 0;
            }
        });
}

void tally_usage(SQLite::Database& connection, int player_count, TournamentTallies& tallies) {
    sql::for_each_row(
        connection,
        "SELECT player, sum(processor_seconds), max(peak_kilobytes) FROM measurements "
        "WHERE processor_seconds IS NOT NULL GROUP BY player",
        [&](const SQLite::Statement& row) {
            tallies.conduct.at(sql::player_in(row.getColumn(0), player_count)).usage = {
                Seconds(row.getColumn(1).getDouble()), row.getColumn(2).getInt64()};
        });
}

std::vector<KeptErrors> load_kept_errors(Database& database, const std::string& column,
                                         std::int64_t value) {
    std::vector<KeptErrors> kept;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(
            connection,
            "SELECT fixture, player, error_tail FROM measurements JOIN results ON results.id = "
            "result WHERE NOT superseded AND error_tail != '' AND " +
                column + " = ?",
            [&](const SQLite::Statement& row) {
                kept.push_back({row.getColumn(0).getInt64(),
                                sql::player_in(row.getColumn(1), player_count),
                                row.getColumn(2).getString()});
            },
            value);
    });
    return kept;
}

} // namespace

TournamentTallies load_tallies(Database& database) {
    TournamentTallies tallies;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        tallies.conduct.resize(player_count);
        tally_games(connection, player_count, tallies);
        tally_usage(connection, player_count, tallies);
        sql::for_each_row(connection, "SELECT culprit FROM incidents WHERE void",
                          [&](const SQLite::Statement& row) {
                              ++tallies.void_attempts;
                              if (!row.isColumnNull(0)) {
                                  const PlayerId culprit =
                                      sql::player_in(row.getColumn(0), player_count);
                                  ++tallies.conduct.at(culprit).failed_starts;
                              }
                          });
    });
    return tallies;
}

std::map<PlayerId, int> load_fault_counts(Database& database) {
    std::map<PlayerId, int> counts;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(connection,
                          "SELECT game, first, second, winner, reason FROM games "
                          "WHERE game IN (SELECT fixture FROM incidents WHERE NOT void)",
                          [&](const SQLite::Statement& row) {
                              const StoredGame game = game_in(row, player_count);
                              if (game.result && is_fault(game.result->reason)) {
                                  ++counts[game.players[other(game.result->winner)]];
                              }
                          });
    });
    return counts;
}

std::vector<StoredGame> list_games(Database& database) {
    std::vector<StoredGame> games;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(
            connection,
            "SELECT game, first, second, winner, reason, length, detail FROM games ORDER BY game",
            [&](const SQLite::Statement& row) {
                StoredGame& game = games.emplace_back(game_in(row, player_count));
                game.length = row.getColumn(5).getInt();
                game.detail = row.getColumn(6).getString();
            });
    });
    return games;
}

std::map<GameId, std::string> load_rulings(Database& database) {
    std::map<GameId, std::string> grounds;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(connection,
                          "SELECT fixture, grounds FROM rulings JOIN results ON id = result "
                          "WHERE NOT superseded",
                          [&](const SQLite::Statement& row) {
                              grounds[row.getColumn(0).getInt64()] = row.getColumn(1).getString();
                          });
    });
    return grounds;
}

std::optional<StoredGame> find_game(Database& database, GameId game) {
    std::optional<StoredGame> found;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(
            connection, "SELECT game, first, second, winner, reason FROM games WHERE game = ?",
            [&](const SQLite::Statement& row) { found = game_in(row, player_count); }, game);
    });
    return found;
}

std::map<std::tuple<PlayerId, PlayerId, std::int64_t>, GameId> index_games(Database& database) {
    std::map<std::tuple<PlayerId, PlayerId, std::int64_t>, GameId> index;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(connection, "SELECT first, second, moves_hash, game FROM games",
                          [&](const SQLite::Statement& row) {
                              index[{row.getColumn(0).getInt(), row.getColumn(1).getInt(),
                                     row.getColumn(2).getInt64()}] = row.getColumn(3).getInt64();
                          });
    });
    return index;
}

std::vector<std::pair<StoredGame, Fixture>> list_extra_games(Database& database) {
    std::vector<std::pair<StoredGame, Fixture>> games;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(
            connection,
            "SELECT game, first, second, winner, reason, match, number FROM games WHERE stage = ? "
            "ORDER BY result",
            [&](const SQLite::Statement& row) {
                games.emplace_back(game_in(row, player_count),
                                   Fixture{row.getColumn(5).getInt(), row.getColumn(6).getInt()});
            },
            Encounter::unscheduled);
    });
    return games;
}

std::vector<Incident> load_incidents(Database& database, std::optional<GameId> game) {
    std::vector<Incident> incidents;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(
            connection,
            "SELECT fixture, void, name, detail, host, at, iif(?1, error_tail, ''), "
            "iif(?1, transcript, '') FROM incidents LEFT JOIN players ON players.id = culprit "
            "WHERE ?1 IS NULL OR fixture = ?1 ORDER BY incidents.id",
            [&](const SQLite::Statement& row) {
                const auto text = [&](int column) { return row.getColumn(column).getString(); };
                incidents.push_back({row.getColumn(0).getInt64(), row.getColumn(1).getInt() != 0,
                                     text(2), text(3), text(4), text(5), text(6), text(7)});
            },
            game);
    });
    return incidents;
}

std::vector<KeptErrors> load_kept_errors_of_game(Database& database, GameId game) {
    return load_kept_errors(database, "fixture", game);
}

std::vector<KeptErrors> load_kept_errors_of_player(Database& database, PlayerId player) {
    return load_kept_errors(database, "player", player);
}

std::map<PlayerId, std::string> load_start_failures(Database& database) {
    std::map<PlayerId, std::string> causes;
    database.transact([&](SQLite::Database& connection) {
        const int player_count = sql::count_players(connection);
        sql::for_each_row(connection, "SELECT player, cause FROM start_failures",
                          [&](const SQLite::Statement& row) {
                              causes[sql::player_in(row.getColumn(0), player_count)] =
                                  row.getColumn(1).getString();
                          });
    });
    return causes;
}

std::string load_uid(Database& database) {
    std::string uid;
    database.transact([&](SQLite::Database& connection) {
        uid = connection.execAndGet("SELECT uid FROM tournament").getString();
    });
    // It becomes part of a folder's name, so it must not contain a slash or a dot.
    if (uid.empty() ||
        !std::ranges::all_of(uid, [](char c) { return is_digit(c) || is_letter(c); })) {
        throw Error(database.path().string() + " is damaged: its uid is not hexadecimal");
    }
    return uid;
}

KeptReport load_kept_report(Database& database) {
    KeptReport report;
    database.transact([&](SQLite::Database& connection) {
        sql::for_each_row(
            connection, "SELECT path, shows_commands FROM report_file WHERE database_path = ?",
            [&](const SQLite::Statement& row) {
                report = {row.getColumn(0).getString(), row.getColumn(1).getInt() != 0};
            },
            weakly_canonical(database.path()).string());
    });
    return report;
}

std::string load_revision(Database& database) {
    std::string revision;
    database.transact([&](SQLite::Database& connection) {
        // Whatever the organiser changes in place also adds an event.
        for (const char* query :
             {"uid FROM tournament", "max(id) FROM results", "max(id) FROM events",
              "max(id) FROM incidents", "max(id) FROM matches", "max(id) FROM rules",
              "max(id) FROM versions", "total(position * (id + 1)) FROM players",
              "count(*) FROM departures", "total(player + 1) FROM suspensions"}) {
            revision += connection.execAndGet(std::string("SELECT ") + query).getString() + '-';
        }
    });
    return revision;
}

} // namespace hexarena
