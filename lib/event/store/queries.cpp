#include "lib/event/store/queries.hpp"

#include <algorithm>

#include "lib/base/core/ascii.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

/// Reads a row that starts with game, first, second, winner and reason.
StoredGame game_in(const sql::Row& row) {
    StoredGame game{row.wide(0), {{row.player(1), row.player(2)}}};
    if (const auto winner = parse_seat(row.chars(3))) {
        game.result =
            Result{*winner, expect_valid(parse_reason(row.chars(4)), "the reason for a result")};
    }
    return game;
}

std::vector<StoredGame> games_where(Database& database, const std::string& condition) {
    const std::string query =
        "SELECT game, first, second, winner, reason, length, detail FROM games WHERE ";
    return sql::list(database, query + condition + " ORDER BY game", [](const sql::Row& row) {
        StoredGame game = game_in(row);
        game.length = row.number(5);
        game.detail = row.text(6);
        return game;
    });
}

void tally_games(Database& database, TournamentTallies& tallies) {
    const std::map<int, TournamentRules> rules = load_all_rules(database);
    sql::for_each_row(database,
                      "SELECT game, first, second, winner, reason, host, opening, length, swapped, "
                      "first_seconds, second_seconds, rules FROM games",
                      [&](const sql::Row& row) {
                          const StoredGame game = game_in(row);
                          const std::optional<int> swapped = row.optional_number(8);
                          const GameSummary summary{
                              .rules = expect_entry(rules, row.number(11)).rules,
                              .result = game.result,
                              .opening_length = static_cast<int>(split_words(row.chars(6)).size()),
                              .length = row.number(7),
                              .swapped = swapped ? std::optional(*swapped != 0) : std::nullopt,
                              .seconds = {{row.real(9), row.real(10)}}};
                          for (const Seat seat : both_seats) {
                              tallies.conduct.at(game.players[seat]).add(summary, seat);
                          }
                          if (!row.is_null(6)) {
                              HostTally& host = tallies.hosts[row.text(5)];
                              ++host.games;
                              host.time_losses +=
                                  game.result && game.result->reason == Reason::time ? 1 : 0;
                          }
                      });
}

void tally_usage(Database& database, TournamentTallies& tallies) {
    sql::for_each_row(
        database,
        "SELECT player, sum(processor_seconds), max(peak_kilobytes) FROM measurements "
        "WHERE processor_seconds IS NOT NULL GROUP BY player",
        [&](const sql::Row& row) {
            tallies.conduct.at(row.player(0)).usage = {Seconds(row.real(1)), row.wide(2)};
        });
}

std::vector<KeptErrors> load_kept_errors(Database& database, const std::string& column,
                                         std::int64_t value) {
    return sql::list(
        database,
        "SELECT fixture, player, error_tail FROM measurements JOIN results ON results.id = "
        "result WHERE NOT superseded AND error_tail != '' AND " +
            column + " = ?",
        [](const sql::Row& row) { return KeptErrors{row.wide(0), row.player(1), row.text(2)}; },
        value);
}

} // namespace

TournamentTallies load_tallies(Database& database) {
    TournamentTallies tallies;
    database.transact([&](SQLite::Database&) {
        tallies.conduct.resize(sql::count_players(database));
        tally_games(database, tallies);
        tally_usage(database, tallies);
        sql::for_each_row(database, "SELECT culprit FROM incidents WHERE void",
                          [&](const sql::Row& row) {
                              ++tallies.void_attempts;
                              if (!row.is_null(0)) {
                                  ++tallies.conduct.at(row.player(0)).failed_starts;
                              }
                          });
    });
    return tallies;
}

std::map<PlayerId, int> load_fault_counts(Database& database) {
    std::map<PlayerId, int> counts;
    for (const StoredGame& game :
         games_where(database, "game IN (SELECT fixture FROM incidents WHERE NOT void)")) {
        if (game.result && is_fault(game.result->reason)) {
            ++counts[game.players[other(game.result->winner)]];
        }
    }
    return counts;
}

std::vector<StoredGame> list_games(Database& database) {
    return games_where(database, "true");
}

std::map<GameId, std::string> load_rulings(Database& database) {
    return sql::map(
        database,
        "SELECT fixture, grounds FROM rulings JOIN results ON id = result WHERE NOT superseded",
        [](const sql::Row& row) { return std::pair(row.wide(0), row.text(1)); });
}

std::optional<StoredGame> find_game(Database& database, GameId game) {
    const std::vector<StoredGame> found = games_where(database, "game = " + std::to_string(game));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::map<std::tuple<PlayerId, PlayerId, std::int64_t>, GameId> index_games(Database& database) {
    return sql::map(
        database, "SELECT first, second, moves_hash, game FROM games", [](const sql::Row& row) {
            return std::pair(std::tuple(row.number(0), row.number(1), row.wide(2)), row.wide(3));
        });
}

std::vector<Incident> load_incidents(Database& database, std::optional<GameId> game) {
    const auto incident_in = [](const sql::Row& row) {
        return Incident{row.wide(0), row.number(1) != 0, row.text(2), row.text(3),
                        row.text(4), row.text(5),        row.text(6), row.text(7)};
    };
    return sql::list(
        database,
        "SELECT fixture, void, name, detail, host, at, iif(?1, error_tail, ''), "
        "iif(?1, transcript, '') FROM incidents LEFT JOIN players ON players.id = culprit "
        "WHERE ?1 IS NULL OR fixture = ?1 ORDER BY incidents.id",
        incident_in, game);
}

std::vector<KeptErrors> load_kept_errors_of_game(Database& database, GameId game) {
    return load_kept_errors(database, "fixture", game);
}

std::vector<KeptErrors> load_kept_errors_of_player(Database& database, PlayerId player) {
    return load_kept_errors(database, "player", player);
}

std::map<PlayerId, std::string> load_start_failures(Database& database) {
    return sql::map(database, "SELECT player, cause FROM start_failures",
                    [](const sql::Row& row) { return std::pair(row.player(0), row.text(1)); });
}

std::string load_time_of_last_game(Database& database) {
    std::string time;
    sql::for_each_row(database,
                      "SELECT finished FROM results WHERE NOT superseded ORDER BY id DESC LIMIT 1",
                      [&](const sql::Row& row) { time = row.text(0); });
    return time;
}

std::vector<GameId> list_latest_games(Database& database, int count) {
    return sql::list(
        database, "SELECT fixture FROM results WHERE NOT superseded ORDER BY id DESC LIMIT ?",
        [](const sql::Row& row) { return row.wide(0); }, count);
}

std::map<GameId, int> load_matches_of_games(Database& database, GameId first) {
    return sql::map(database, "SELECT id, match FROM fixtures WHERE id >= " + std::to_string(first),
                    [](const sql::Row& row) { return std::pair(row.wide(0), row.number(1)); });
}

bool has_handed_out_games(Database& database) {
    return !sql::list(database,
                      "SELECT id FROM fixtures WHERE id NOT IN "
                      "(SELECT fixture FROM results WHERE opening IS NULL) LIMIT 1",
                      [](const sql::Row& row) { return row.wide(0); })
                .empty();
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
    sql::for_each_row(
        database, "SELECT path, shows_commands FROM report_file WHERE database_path = ?",
        [&](const sql::Row& row) { report = {row.text(0), row.number(1) != 0}; },
        weakly_canonical(database.path()).string());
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
