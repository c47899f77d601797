#include "lib/event/store/reader.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/programs.hpp"
#include "lib/event/store/queries.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/event/store/state.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

enum class StoredDetail { results, moves };

/// The revision of each game that has been overruled or set aside.
std::map<GameId, int> load_revisions(Database& database) {
    return sql::map(
        database,
        "SELECT game, count(*) FROM (SELECT fixture AS game FROM results WHERE "
        "superseded UNION ALL SELECT game FROM events WHERE kind = 'ruling') "
        "GROUP BY game",
        [](const sql::Row& row) { return std::pair(GameId{row.wide(0)}, row.number(1)); });
}

/// A tournament's SPRT as it now stands.
struct StoredTest {
    SprtSettings settings;
    PlayerId tested = 0;
    std::optional<int> match;
    int pairs = 0; ///< How many of the match's pairs count.
};

std::optional<StoredTest> load_test(Database& database) {
    const std::optional<TournamentRules> rules = load_rules(database);
    if (!rules || rules->format->test() == nullptr) {
        return std::nullopt;
    }
    const Ledger ledger = load_state(database).ledger;
    return StoredTest{rules->format->test()->settings(), ledger.lineup.at(0),
                      ledger.find(0, ledger.lineup.at(0), ledger.lineup.at(1)),
                      static_cast<int>(rules->format->tested_pairs(ledger).size())};
}

/// Reads games a page at a time, so that a slow consumer holds no lock against the manager.
class StoredGamePages {
public:
    StoredGamePages(Database& database, StoredDetail detail)
        : database_(database), detail_(detail) {}

    void read(const std::function<void(GameRecord&&)>& take) {
        for (auto page = next(); !page.empty(); page = next()) {
            for (GameRecord& record : page) {
                take(std::move(record));
            }
        }
    }

private:
    /// The columns of the query. The last few depend on the detail.
    struct Column {
        enum : std::uint8_t {
            game,
            rules,
            first,
            first_version,
            second_version,
            winner,
            reason,
            is_ruled,
            stage,
            match,
            number,
            opening,
            day,
            event,
            round,
            moves,
            microseconds,
            evaluations,
            moves_hash = moves,
            length = microseconds,
        };
    };

    std::vector<GameRecord> next() {
        std::vector<GameRecord> page;
        database_.transact([&](SQLite::Database& connection) {
            if (last_ == 0) {
                load_context(connection);
            }
            const bool with_moves = detail_ == StoredDetail::moves;
            sql::for_each_row(
                database_,
                fmt::format(
                    "SELECT game, rules, first, first_version, second_version, winner, reason, "
                    "result IN (SELECT result FROM rulings), stage, match, number, opening, "
                    "coalesce(date, substr(finished, 1, 10)), event, round, {} "
                    "FROM games JOIN (SELECT id AS result, first_version, second_version "
                    "FROM results) USING (result) LEFT JOIN entered_records USING (result){} "
                    "WHERE game > ? ORDER BY game LIMIT 2000",
                    with_moves ? "moves, microseconds, evaluations.text" : "moves_hash, length",
                    with_moves ? " JOIN records USING (result) LEFT JOIN evaluations USING (result)"
                               : ""),
                [&](const sql::Row& row) { page.push_back(record_in(row)); }, last_);
        });
        return page;
    }

    void load_context(SQLite::Database& connection) {
        uid_ = load_uid(database_);
        last_stage_ =
            connection.execAndGet("SELECT coalesce(max(stage), 0) FROM matches WHERE length > 0")
                .getInt();
        if (detail_ == StoredDetail::moves) {
            revisions_ = load_revisions(database_);
            test_ = load_test(database_);
        }
    }

    // A run may add rules and players between two pages.

    const TournamentRules& rules_numbered(int id) {
        if (!rules_.contains(id)) {
            rules_.merge(load_all_rules(database_));
        }
        return expect_entry(rules_, id);
    }

    const StoredProgram& program_numbered(int id) {
        if (!programs_.contains(id)) {
            programs_.merge(load_programs(database_));
        }
        return expect_entry(programs_, id);
    }

    GameRecord record_in(const sql::Row& row) {
        // A damaged index can give a game again, and the pages would then never end.
        expect_consistent(row.wide(Column::game) > last_);
        last_ = row.wide(Column::game);
        const TournamentRules& rules = rules_numbered(row.number(Column::rules));
        GameRecord record{.rules = rules.rules,
                          .event = rules.name,
                          .round =
                              rules.format->round_in_record(row.number(Column::stage), last_stage_),
                          .date = row.chars(Column::day),
                          .origin = origin_in(row, rules)};
        if (record.event.empty()) {
            record.event = row.chars(Column::event);
        }
        if (const std::string_view own_round = row.chars(Column::round); !own_round.empty()) {
            record.round = own_round;
        }
        record.name = stored_game_name(record.origin);
        for (const Seat seat : both_seats) {
            const StoredProgram& program = program_numbered(
                row.number(seat == Seat::first ? Column::first_version : Column::second_version));
            record.players[seat] = program.name;
            // Nothing shows which programs played an entered game, or with what clocks.
            if (!row.is_null(Column::opening)) {
                record.origin.programs[seat] = program.hash;
                record.origin.clocks[seat] = program.clock;
            }
        }
        if (const auto winner = parse_seat(row.chars(Column::winner))) {
            record.result = Result{*winner, expect_valid(parse_reason(row.chars(Column::reason)),
                                                         "the reason for a result")};
        }
        record.is_void = !record.result && row.number(Column::is_ruled) != 0;
        const std::string_view opening = row.chars(Column::opening);
        if (!row.is_null(Column::opening)) {
            // The board and the opening are part of the name, so that two games are not a pair if
            // either was changed between them.
            record.pair =
                fmt::format("{}/{}/{}/{}/{}", uid_, row.number(Column::match),
                            row.number(Column::number) / 2, to_string(rules.rules.size), opening);
            record.opening_length = static_cast<int>(split_words(opening).size());
        }
        if (detail_ == StoredDetail::moves) {
            PlayedGame game =
                parse_stored_moves(row.chars(Column::moves), row.chars(Column::microseconds),
                                   row.chars(Column::evaluations));
            record.moves = std::move(game.moves);
            record.seconds = std::move(game.seconds);
            record.evaluations = std::move(game.evaluations);
        } else {
            record.digest = {.start = start_hash(record.rules, opening),
                             .moves = row.wide(Column::moves_hash),
                             .length = row.number(Column::length)};
        }
        return record;
    }

    Origin origin_in(const sql::Row& row, const TournamentRules& rules) const {
        const auto revision = revisions_.find(last_);
        Origin origin{.tournament = uid_,
                      .game = last_,
                      .revision = revision == revisions_.end() ? 0 : revision->second,
                      .is_tuning = rules.format->is_tuning(row.number(Column::stage), last_stage_)};
        if (test_ && test_->match == row.number(Column::match)) {
            const auto [elo0, elo1, alpha, beta] = test_->settings;
            const int pair = row.number(Column::number) / 2;
            origin.test = {row.number(Column::first) == test_->tested ? Seat::first : Seat::second,
                           {elo0, elo1, alpha, beta},
                           pair < test_->pairs ? std::optional(pair) : std::nullopt};
        }
        return origin;
    }

    Database& database_;
    StoredDetail detail_;
    GameId last_ = 0;
    std::string uid_;
    int last_stage_ = 0;
    std::map<int, TournamentRules> rules_;
    std::map<int, StoredProgram> programs_;
    std::map<GameId, int> revisions_;
    std::optional<StoredTest> test_;
};

} // namespace

void read_stored_games(Database& database, const std::function<void(GameRecord&&)>& take) {
    StoredGamePages(database, StoredDetail::moves).read(take);
}

void read_stored_results(Database& database, const std::function<void(GameRecord&&)>& take) {
    StoredGamePages(database, StoredDetail::results).read(take);
}

std::vector<Origin> list_games_set_aside(Database& database) {
    std::vector<Origin> games;
    database.transact([&](SQLite::Database&) {
        const std::string uid = load_uid(database);
        std::map<GameId, int> revisions = load_revisions(database);
        games = sql::list(
            database,
            "SELECT fixture FROM results WHERE superseded "
            "EXCEPT SELECT fixture FROM results WHERE NOT superseded",
            [&](const sql::Row& row) { return Origin{uid, row.wide(0), revisions[row.wide(0)]}; });
    });
    return games;
}

std::set<ProgramEntry> list_program_entries(Database& database) {
    std::set<ProgramEntry> entries;
    database.transact([&](SQLite::Database&) {
        const std::string uid = load_uid(database);
        const std::map<int, StoredProgram> programs = load_programs(database);
        sql::for_each_row(
            database,
            "WITH played AS (SELECT first_version, second_version FROM results "
            "WHERE NOT superseded AND opening IS NOT NULL) "
            "SELECT first_version FROM played UNION SELECT second_version FROM played",
            [&](const sql::Row& row) {
                const StoredProgram& program = expect_entry(programs, row.number(0));
                entries.insert({uid, program.name, program.hash});
            });
    });
    return entries;
}

Conditions load_conditions(Database& database) {
    Conditions conditions;
    database.transact([&](SQLite::Database&) {
        const std::vector<StoredPlayer> players = load_players(database);
        conditions = {load_rules(database).value_or(TournamentRules()),
                      sql::list(database, "SELECT id FROM players ORDER BY position NULLS LAST, id",
                                [&](const sql::Row& row) { return players[row.player(0)]; }),
                      load_events(database)};
    });
    return conditions;
}

} // namespace hexarena
