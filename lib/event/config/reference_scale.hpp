#pragma once

// The reference scale: its values, its rungs as entrants, and the tournament that measures a
// player.

#include <optional>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// Beyond this, the search of a high rung would take much of the run's own memory.
inline constexpr int longest_side_for_rungs = 19;

/// A rung's rating above rung 0, or nothing on a board that the scale lacks.
std::optional<Estimate> rung_rating(BoardSize size, int rung);

/// A rung as a player within this process. It has no clock, and the same identity in every release.
PlayerConfig rung_player(int rung, const std::filesystem::path& folder);

/// The tournament's own anchors, or without any its rungs. Rungs have no values in a variant, or on
/// a board that the scale lacks.
NamedAnchors anchors_with_rungs(const TournamentConfig& config);

/// Sets the scale's format, rules and openings, and puts the rungs in place of every player but the
/// first. Throws `UsageError` for a board that the scale lacks.
void make_measurement(TournamentConfig& config, std::optional<int> games);

} // namespace hexarena
