#include "lib/event/store/writer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

using sql::execute;

template <typename Enum>
std::optional<std::string_view> stored_name(std::optional<Enum> value) {
    return value ? std::optional(name_of(*value)) : std::nullopt;
}

void insert_result(SQLite::Statement& insert, const Rules& rules, const FinishedGame& game) {
    const std::vector<Move>& moves = game.played.moves;
    const std::vector<float>& seconds = game.played.seconds;
    const std::optional<Result>& result = game.played.result;
    PerSeat<double> spent;
    for (std::size_t number = 0; number < seconds.size(); ++number) {
        spent[chooser_of(rules, number)] += seconds[number];
    }
    std::optional<std::string> opening;
    if (game.opening_length) {
        opening = to_string(std::span(moves).first(*game.opening_length));
    }
    const std::optional<int> swapped = swap_decision(rules, moves, game.opening_length.value_or(0));
    sql::with(insert, game.game, game.players[Seat::first], game.players[Seat::second],
              stored_name(winner_of(result)),
              stored_name(result ? std::optional(result->reason) : std::nullopt),
              game.played.detail, opening, game.host, std::ssize(moves), swapped,
              spent[Seat::first], spent[Seat::second], stored_moves_hash(moves, rules.size))
        .exec();
}

void insert_measurement(SQLite::Statement& insert, std::int64_t result, const FinishedGame& game,
                        Seat seat) {
    const auto& used = game.usage[seat];
    if (used || !game.kept_errors[seat].empty()) {
        sql::with(insert, result, game.players[seat],
                  used ? std::optional(used->processor.count()) : std::nullopt,
                  used ? std::optional(used->peak_kilobytes) : std::nullopt, game.kept_errors[seat])
            .exec();
    }
}

} // namespace

void save_rules(Database& database, const TournamentRules& rules) {
    execute(database,
            "INSERT INTO rules (json) SELECT ?1 "
            "WHERE ?1 IS NOT (SELECT json FROM rules ORDER BY id DESC LIMIT 1)",
            serialise(rules));
}

void save_player(Database& database, PlayerId id, const StoredPlayer& player) {
    const PlayerVersion& version = player.version;
    database.transact([&](SQLite::Database& connection) {
        sql::run(connection,
                 "INSERT INTO players (id, name) VALUES (?, ?) ON CONFLICT (id) DO NOTHING", id,
                 player.name);
        sql::run(
            connection,
            "INSERT INTO versions (player, identity, program, engine_name, engine_version, "
            "dialect, inputs) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE (?2, ?3, ?4, ?5, ?6, ?7) IS "
            "NOT (SELECT identity, program, engine_name, engine_version, dialect, inputs "
            "FROM versions WHERE player = ?1 ORDER BY id DESC LIMIT 1)",
            id, serialise(version.identity), version.program, version.engine_name,
            version.engine_version, version.dialect, version.inputs);
        sql::run(connection, "DELETE FROM series WHERE player = ?", id);
        if (!player.place.series.empty()) {
            sql::run(connection, "INSERT INTO series VALUES (?, ?, ?)", id, player.place.series,
                     serialise(player.place.values));
        }
        sql::run(connection, "DELETE FROM course_roles WHERE player = ?", id);
        if (const auto& [reference, number] = player.course;
            reference || !number.empty() || !player.files_hash.empty()) {
            sql::run(connection, "INSERT INTO course_roles VALUES (?, ?, ?, ?, ?)", id,
                     reference ? std::optional(reference->weight) : std::nullopt,
                     reference ? reference->threshold : std::nullopt, number, player.files_hash);
        }
    });
}

void correct_inputs(Database& database, PlayerId id, const std::string& inputs) {
    execute(
        database,
        "UPDATE versions SET inputs = ? WHERE id = (SELECT max(id) FROM versions WHERE player = ?)",
        inputs, id);
}

void save_lineup(Database& database, const std::vector<PlayerId>& lineup) {
    database.transact([&](SQLite::Database& connection) {
        connection.exec("UPDATE players SET position = NULL");
        for (int position = 0; position < std::ssize(lineup); ++position) {
            sql::run(connection, "UPDATE players SET position = ? WHERE id = ?", position,
                     lineup[position]);
        }
    });
}

void save_departures(Database& database, const Ledger& ledger) {
    database.transact([&](SQLite::Database& connection) {
        connection.exec("UPDATE players SET withdrawn = 0; DELETE FROM departures");
        for (const PlayerId player : ledger.withdrawn) {
            sql::run(connection, "UPDATE players SET withdrawn = 1 WHERE id = ?", player);
        }
        for (const auto& [player, departure] : ledger.departures) {
            sql::run(connection, "INSERT INTO departures VALUES (?, ?, ?)", player,
                     name_of(departure.terms), departure.turn);
        }
    });
}

void save_suspension(Database& database, PlayerId player, const std::string& cause) {
    execute(database, "INSERT OR REPLACE INTO suspensions VALUES (?, ?)", player, cause);
}

void clear_suspensions(Database& database, std::optional<PlayerId> player) {
    execute(database, "DELETE FROM suspensions WHERE player = coalesce(?, player)", player);
}

void save_start_failure(Database& database, PlayerId player, const std::string& cause) {
    if (cause.empty()) {
        execute(database, "DELETE FROM start_failures WHERE player = ?", player);
    } else {
        execute(database, "INSERT OR REPLACE INTO start_failures VALUES (?, ?)", player,
                to_valid_utf8(cause));
    }
}

void save_abandoned(Database& database, GameId game) {
    execute(database, "INSERT OR IGNORE INTO abandoned VALUES (?)", game);
}

void save_drawn_values(Database& database, const Ledger& ledger) {
    database.transact([&](SQLite::Database& connection) {
        sql::run(connection, "DELETE FROM drawn_values WHERE id >= ?", std::ssize(ledger.drawn));
        SQLite::Statement insert(connection, "INSERT INTO drawn_values VALUES (?, ?, ?, ?)");
        std::int64_t id =
            connection.execAndGet("SELECT coalesce(max(id) + 1, 0) FROM drawn_values").getInt64();
        for (; id < std::ssize(ledger.drawn); ++id) {
            const auto& [purpose, number, values] = ledger.drawn[id];
            sql::with(insert, id, purpose, number, fmt::to_string(fmt::join(values, " "))).exec();
        }
    });
}

void save_matches(Database& database, const Ledger& ledger, const std::vector<int>& indexes) {
    database.transact([&](SQLite::Database& connection) {
        SQLite::Statement insert(connection,
                                 "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?) "
                                 "ON CONFLICT (id) DO UPDATE SET length = excluded.length, "
                                 "a = excluded.a, b = excluded.b");
        for (const int index : indexes) {
            const Match& match = ledger.matches()[index];
            sql::with(insert, index, match.stage, match.a, match.b, match.length,
                      match.first_opening)
                .exec();
        }
        if (!ledger.drawn.empty()) {
            save_drawn_values(database, ledger);
        }
    });
}

void save_fixtures(Database& database, const std::map<GameId, Fixture>& fixtures) {
    database.transact([&](SQLite::Database& connection) {
        SQLite::Statement insert(connection, "INSERT INTO fixtures VALUES (?, ?, ?)");
        for (const auto& [game, fixture] : fixtures) {
            sql::with(insert, game, fixture.match, fixture.number).exec();
        }
    });
}

void move_fixtures(Database& database, const std::map<GameId, Fixture>& fixtures) {
    database.transact([&](SQLite::Database& connection) {
        // No two may have one place even for a moment, so all go beyond any match's end first.
        SQLite::Statement lift(connection,
                               "UPDATE fixtures SET number = id + (1 << 32) WHERE id = ?");
        SQLite::Statement put(connection, "UPDATE fixtures SET match = ?, number = ? WHERE id = ?");
        for (const auto& [game, fixture] : fixtures) {
            sql::with(lift, game).exec();
        }
        for (const auto& [game, fixture] : fixtures) {
            sql::with(put, fixture.match, fixture.number, game).exec();
        }
    });
}

void save_games(Database& database, const Rules& rules, const std::vector<FinishedGame>& games) {
    database.transact([&](SQLite::Database& connection) {
        SQLite::Statement result(
            connection,
            "INSERT INTO results (fixture, rules, first_version, second_version, winner, reason, "
            "detail, opening, host, length, swapped, first_seconds, second_seconds, moves_hash) "
            "VALUES (?, (SELECT max(id) FROM rules), (SELECT max(id) FROM versions WHERE player = "
            "?), "
            "(SELECT max(id) FROM versions WHERE player = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
        SQLite::Statement record(connection,
                                 "INSERT INTO records VALUES (last_insert_rowid(), ?, ?)");
        SQLite::Statement measurement(connection,
                                      "INSERT INTO measurements VALUES (?, ?, ?, ?, ?)");
        for (const FinishedGame& game : games) {
            insert_result(result, rules, game);
            const std::int64_t id = connection.getLastInsertRowid();
            sql::with(record, to_string(game.played.moves), microseconds_text(game.played.seconds))
                .exec();
            for (const Seat seat : both_seats) {
                insert_measurement(measurement, id, game, seat);
            }
            if (!game.played.evaluations.empty()) {
                sql::run(connection, "INSERT INTO evaluations VALUES (?, ?)", id,
                         evaluations_text(game.played.evaluations));
            }
            if (!game.played.corrections.empty()) {
                sql::run(connection, "INSERT INTO clock_corrections VALUES (?, ?)", id,
                         corrections_text(game.played.corrections));
            }
        }
        connection.exec("DELETE FROM games_in_progress WHERE EXISTS (SELECT 1 FROM results WHERE "
                        "results.fixture = games_in_progress.fixture AND NOT superseded); "
                        "DELETE FROM directions WHERE fixture NOT IN "
                        "(SELECT fixture FROM games_in_progress)");
    });
}

void save_incident(Database& database, const GameOutcome& outcome,
                   std::optional<PlayerId> culprit) {
    constexpr std::size_t longest_transcript = 65536;
    const std::string& transcript = outcome.transcript;
    const std::size_t excess = transcript.size() - std::min(transcript.size(), longest_transcript);
    execute(database,
            "INSERT INTO incidents (fixture, void, culprit, detail, host, error_tail, transcript) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            outcome.game, outcome.played ? 0 : 1, culprit,
            outcome.played ? outcome.played->detail : outcome.void_cause, outcome.host,
            outcome.error_tail,
            transcript.substr(excess == 0 ? 0 : transcript.find('\n', excess) + 1));
}

void save_ruling(Database& database, GameId game, std::optional<Seat> winner,
                 const std::string& grounds) {
    execute(database,
            "INSERT OR REPLACE INTO rulings SELECT result, ?, ? FROM games WHERE game = ?",
            stored_name(winner), grounds, game);
}

void supersede_result(Database& database, GameId game) {
    database.transact([&](SQLite::Database& connection) {
        sql::run(connection,
                 "UPDATE results SET superseded = 1 WHERE fixture = ? AND NOT superseded", game);
        sql::run(connection, "DELETE FROM abandoned WHERE fixture = ?", game);
    });
}

int set_aside_games(Database& database, PlayerId player) {
    int count = 0;
    database.transact([&](SQLite::Database& connection) {
        SQLite::Statement update(
            connection, "UPDATE results SET superseded = 1 WHERE id IN (SELECT result FROM "
                        "games WHERE ? IN (first, second) AND opening IS NOT NULL)");
        count = sql::with(update, player).exec();
    });
    return count;
}

void save_report_file(Database& database, const std::filesystem::path& path, bool shows_commands) {
    database.transact([&](SQLite::Database& connection) {
        connection.exec("DELETE FROM report_file");
        if (!path.empty()) {
            sql::run(connection, "INSERT INTO report_file VALUES (?, ?, ?)",
                     weakly_canonical(database.path()).string(), absolute(path).string(),
                     shows_commands ? 1 : 0);
        }
    });
}

} // namespace hexarena
