#pragma once

// Games as the hashes by which lib/stats/repeats.hpp finds copies.

#include "lib/record/game_record.hpp"
#include "lib/stats/repeats.hpp"

namespace hexarena {

/// From what a database keeps of a game: its `opening` as text, and `stored_moves_hash`. Games that
/// a fault or a ruling ended get a start of their own, so that one of them among many copies does
/// not make the players seem to vary.
GameTrace trace_of(const Rules& rules, std::string_view opening, std::int64_t moves_hash,
                   const std::optional<Result>& result);

/// Whether a record says which of its moves were dictated, as those of our tournaments do.
bool states_opening(const GameRecord& record);

/// Whether a record holds the whole game, which may have ended before any move.
bool shows_course(const GameRecord& record);

/// Where a record does not state its opening, the first move is taken for it.
GameTrace trace_of(const GameRecord& record);

} // namespace hexarena
