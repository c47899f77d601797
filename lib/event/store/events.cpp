#include "lib/event/store/events.hpp"

#include <fmt/format.h>

#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/store/sql.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 16> event_kind_names{
    "withdrawal",    "reinstatement", "failure",      "replay", "ruling",      "entry",
    "interruption",  "pause",         "continuation", "reload", "rule-change", "engine-change",
    "engine-replay", "disconnection", "clock",        "other"};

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
    const auto event_in = [](const sql::Row& row) {
        const auto kind = enumerator_named<EventKind>(row.text(0), event_kind_names);
        return TournamentEvent{expect_valid(kind, "the kind of an event"),
                               row.text(1),
                               row.text(2),
                               row.optional_number(3),
                               row.text(4),
                               row.text(5)};
    };
    return sql::list(database,
                     "SELECT kind, text, name, game, setting, at FROM events LEFT JOIN players ON "
                     "players.id = player ORDER BY events.id",
                     event_in);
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
