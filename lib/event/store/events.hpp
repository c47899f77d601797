#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/store/database.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

enum class EventKind : std::uint8_t {
    withdrawal,
    reinstatement,
    failure, ///< A run has withdrawn an engine that failed.
    replay,
    ruling,
    entry,
    interruption,
    pause,
    continuation,
    reload,
    rule_change,
    engine_change, ///< Its text may quote the engine's command.
    engine_replay, ///< The games of a changed engine were set aside.
    disconnection,
    clock_correction,
    other,
};

std::string_view name_of(EventKind kind);

/// An entry in the organiser's log. Its text is only for people to read.
struct TournamentEvent {
    EventKind kind = EventKind::other;
    std::string text;
    std::string player; ///< The name of the player whom it concerns, if any.
    std::optional<GameId> game;
    std::string setting; ///< What was changed.
    std::string at;      ///< When it was stored: UTC, as YYYY-MM-DD HH:MM:SS.
};

/// Adds an event to the log, and returns its text.
std::string save_event(Database& database, const TournamentEvent& event);

std::vector<TournamentEvent> load_events(Database& database);

/// Words the changes of engines anew without their values, so that the events can be published.
void hide_commands(std::vector<TournamentEvent>& events);

} // namespace hexarena
