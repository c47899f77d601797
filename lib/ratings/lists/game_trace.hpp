#pragma once

// A game's trace is a pair of hashes, of its start and of its whole course, by which
// lib/ratings/stats/repeats.hpp finds copies of a game.

#include <cstdint>
#include <optional>
#include <string_view>

#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/ratings/stats/repeats.hpp"

namespace hexarena {

/// The trace from what a database keeps of a game: its `opening` as text, and `stored_moves_hash`.
/// A game that a fault or a ruling ended gets a different hash of its start, so that one such game
/// among many copies does not make deterministic players seem to vary.
GameTrace trace_of(const Rules& rules, std::string_view opening, std::int64_t moves_hash,
                   const std::optional<Result>& result);

/// Whether a record holds the whole game or its digest, though it may have ended before any move.
bool shows_course(const GameRecord& record);

/// The trace of a record, which is empty unless it `shows_course`. If the record does not state its
/// opening, the first move counts as the opening.
GameTrace trace_of(const GameRecord& record);

} // namespace hexarena
