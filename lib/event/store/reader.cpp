#include "lib/event/store/reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {
namespace {

enum class StoredDetail { results, moves };

/// Reads games a page at a time, so that a slow consumer holds no lock against the manager.
class StoredGamePages {
public:
    StoredGamePages(Database& database, StoredDetail detail)
        : database_(database), detail_(detail) {}

    std::vector<TracedResult> next() {
        std::vector<TracedResult> page;
        database_.transact([&](SQLite::Database& connection) {
            load_context(connection);
            const bool with_moves = detail_ == StoredDetail::moves;
            sql::for_each_row(
                database_,
                fmt::format(
                    "SELECT game, rules, first, second, winner, reason, stage, match, "
                    "number, opening, substr(finished, 1, 10){} FROM games{} "
                    "WHERE game > ? ORDER BY game LIMIT 2000",
                    with_moves ? ", moves, microseconds, evaluations.text" : ", moves_hash, length",
                    with_moves ? " JOIN records USING (result) LEFT JOIN evaluations USING (result)"
                               : ""),
                [&](const sql::Row& row) {
                    auto& [record, trace, length] = page.emplace_back(TracedResult{record_in(row)});
                    length = with_moves ? 0 : row.number(12);
                    if (!with_moves && (length > 0 || !row.is_null(9))) {
                        trace = trace_of(record.rules, row.chars(9), row.wide(11), record.result);
                    }
                },
                last_);
        });
        return page;
    }

private:
    void load_context(SQLite::Database& connection) {
        uid_ = connection.execAndGet("SELECT uid FROM tournament").getString();
        sql::for_each_row(database_, "SELECT id, name FROM players", [&](const sql::Row& row) {
            names_[row.number(0)] = to_valid_utf8(row.text(1));
        });
        rules_ = load_all_rules(database_);
        if (!last_stage_) {
            last_stage_ =
                connection
                    .execAndGet("SELECT coalesce(max(stage), 0) FROM matches WHERE length > 0")
                    .getInt();
        }
    }

    GameRecord record_in(const sql::Row& row) {
        // A damaged index can give a game again, and the pages would then never end.
        expect_consistent(row.wide(0) > last_);
        last_ = row.wide(0);
        const TournamentRules& rules = expect_entry(rules_, row.number(1));
        GameRecord record{
            .rules = rules.rules,
            .players = {{expect_entry(names_, row.number(2)), expect_entry(names_, row.number(3))}},
            .event = rules.name,
            .date = row.chars(10),
            .name = fmt::format("{} of {}", last_, uid_)};
        if (const auto winner = parse_seat(row.chars(4))) {
            record.result = Result{
                *winner, expect_valid(parse_reason(row.chars(5)), "the reason for a result")};
        }
        record.round = rules.format->round_in_record(row.number(6), *last_stage_);
        if (!row.is_null(9)) {
            // The board and the opening are part of the name, so that two games are not a pair if
            // either was changed between them.
            record.pair = fmt::format("{}/{}/{}/{}/{}", uid_, row.number(7), row.number(8) / 2,
                                      to_string(rules.rules.size), row.chars(9));
            record.opening_length = static_cast<int>(split_words(row.chars(9)).size());
        }
        if (detail_ == StoredDetail::moves) {
            PlayedGame game = parse_stored_moves(row.chars(11), row.chars(12), row.chars(13));
            record.moves = std::move(game.moves);
            record.seconds = std::move(game.seconds);
            record.evaluations = std::move(game.evaluations);
        }
        return record;
    }

    Database& database_;
    StoredDetail detail_;
    GameId last_ = 0;
    std::string uid_;
    std::map<int, std::string> names_;
    std::map<int, TournamentRules> rules_;
    std::optional<int> last_stage_;
};

} // namespace

void read_stored_games(Database& database, const std::function<void(GameRecord&&)>& take) {
    StoredGamePages pages(database, StoredDetail::moves);
    for (auto page = pages.next(); !page.empty(); page = pages.next()) {
        for (TracedResult& game : page) {
            take(std::move(game.record));
        }
    }
}

void read_traced_results(Database& database, const std::function<void(const TracedResult&)>& take) {
    StoredGamePages pages(database, StoredDetail::results);
    for (auto page = pages.next(); !page.empty(); page = pages.next()) {
        std::ranges::for_each(page, take);
    }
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
