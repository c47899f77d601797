#include "lib/event/store/events.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/store/damaged_data.hpp"
#include "lib/event/store/database.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 14> event_kind_names{
    "withdrawal",  "reinstatement", "failure",       "replay",       "ruling",
    "entry",       "interruption",  "pause",         "continuation", "reload",
    "rule-change", "engine-change", "engine-replay", "other"};

} // namespace

std::string_view name_of(EventKind kind) {
    return event_kind_names.at(static_cast<std::size_t>(kind));
}

std::string save_event(Database& database, const TournamentEvent& event) {
    sql::execute(database,
                 "INSERT INTO events (kind, text, player, game, setting) "
                 "VALUES (?, ?, (SELECT id FROM players WHERE name = ?), ?, ?)",
                 name_of(event.kind), event.text, event.player, event.game, event.setting);
    return event.text;
}

std::vector<TournamentEvent> load_events(Database& database) {
    std::vector<TournamentEvent> events;
    sql::query(database,
               "SELECT kind, text, name, game, setting, at FROM events "
               "LEFT JOIN players ON players.id = player ORDER BY events.id",
               [&](const SQLite::Statement& row) {
                   const auto text = [&](int column) { return row.getColumn(column).getString(); };
                   events.push_back(
                       {expect_valid(enumerator_named<EventKind>(text(0), event_kind_names),
                                     "the kind of an event"),
                        text(1), text(2), sql::optional_int(row.getColumn(3)), text(4), text(5)});
               });
    return events;
}

void hide_commands(std::vector<TournamentEvent>& events) {
    for (TournamentEvent& event : events) {
        if (event.kind == EventKind::engine_change) {
            event.text = fmt::format("Accepted a change of {}: {}.",
                                     event.player.empty() ? "an engine"
                                                          : "engine " + in_quotes(event.player),
                                     event.setting);
        }
    }
}

} // namespace hexarena
