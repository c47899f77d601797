#include "lib/event/store/reader.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/damaged_data.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/sql.hpp"
#include "lib/event/store/state.hpp"
#include "lib/event/store/stored_moves.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/game/play/referee.hpp"
#include "lib/game/rules/side.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {
namespace {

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
                connection,
                fmt::format(
                    "SELECT game, rules, first, second, winner, reason, stage, match, "
                    "number, opening, substr(finished, 1, 10){} FROM games{} "
                    "WHERE game > ? ORDER BY game LIMIT 2000",
                    with_moves ? ", moves, microseconds, evaluations.text" : ", moves_hash, length",
                    with_moves ? " JOIN records USING (result) LEFT JOIN evaluations USING (result)"
                               : ""),
                [&](const SQLite::Statement& row) {
                    auto& [record, trace, length] = page.emplace_back(TracedResult{record_in(row)});
                    length = with_moves ? 0 : row.getColumn(12).getInt();
                    if (!with_moves && (length > 0 || !row.getColumn(9).isNull())) {
                        trace = trace_of(record.rules, row.getColumn(9).getText(),
                                         row.getColumn(11).getInt64(), record.result);
                    }
                },
                last_);
        });
        return page;
    }

private:
    void load_context(SQLite::Database& connection) {
        uid_ = connection.execAndGet("SELECT uid FROM tournament").getString();
        sql::for_each_row(
            connection, "SELECT id, name FROM players", [&](const SQLite::Statement& row) {
                names_[row.getColumn(0).getInt()] = to_valid_utf8(row.getColumn(1).getString());
            });
        rules_ = load_all_rules(connection);
        if (!last_stage_) {
            last_stage_ =
                connection
                    .execAndGet("SELECT coalesce(max(stage), 0) FROM matches WHERE length > 0")
                    .getInt();
        }
    }

    GameRecord record_in(const SQLite::Statement& row) {
        const auto number = [&](int column) { return row.getColumn(column).getInt(); };
        const auto text = [&](int column) { return row.getColumn(column).getText(); };
        // A damaged index can give a game again, and the pages would then never end.
        expect_consistent(row.getColumn(0).getInt64() > last_);
        last_ = row.getColumn(0).getInt64();
        const TournamentRules& rules = expect_entry(rules_, number(1));
        GameRecord record{
            .rules = rules.rules,
            .players = {{expect_entry(names_, number(2)), expect_entry(names_, number(3))}},
            .event = rules.name,
            .date = text(10),
            .name = fmt::format("{} of {}", last_, uid_)};
        if (const auto winner = parse_seat(text(4))) {
            record.result =
                Result{*winner, expect_valid(parse_reason(text(5)), "the reason for a result")};
        }
        record.round = rules.format->round_in_record(number(6), *last_stage_);
        if (!row.getColumn(9).isNull()) {
            // The board and the opening are part of the name, so that two games are not a pair if
            // either was changed between them.
            record.pair = fmt::format("{}/{}/{}/{}/{}", uid_, number(7), number(8) / 2,
                                      to_string(rules.rules.size), text(9));
            record.opening_length = static_cast<int>(split_words(text(9)).size());
        }
        if (detail_ == StoredDetail::moves) {
            PlayedGame game = parse_stored_moves(text(11), text(12), text(13));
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

void read_stored_games(Database& database, const std::function<void(GameRecord&&)>& take,
                       StoredDetail detail) {
    StoredGamePages pages(database, detail);
    for (auto page = pages.next(); !page.empty(); page = pages.next()) {
        for (TracedResult& game : page) {
            take(std::move(game.record));
        }
    }
}

void read_stored_games(const std::filesystem::path& path,
                       const std::function<void(GameRecord&&)>& take, StoredDetail detail) {
    Database database(path, Database::Access::read);
    read_stored_games(database, take, detail);
}

void read_traced_results(Database& database, const std::function<void(const TracedResult&)>& take) {
    StoredGamePages pages(database, StoredDetail::results);
    for (auto page = pages.next(); !page.empty(); page = pages.next()) {
        std::ranges::for_each(page, take);
    }
}

Conditions load_conditions(Database& database) {
    Conditions conditions;
    database.transact([&](SQLite::Database& connection) {
        conditions.rules = load_rules(database).value_or(TournamentRules());
        conditions.events = load_events(database);
        const std::vector<StoredPlayer> players = load_players(database);
        const int player_count = static_cast<int>(players.size());
        sql::for_each_row(connection, "SELECT id FROM players ORDER BY position NULLS LAST, id",
                          [&](const SQLite::Statement& row) {
                              conditions.players.push_back(
                                  players[sql::player_in(row.getColumn(0), player_count)]);
                          });
    });
    return conditions;
}

} // namespace hexarena
