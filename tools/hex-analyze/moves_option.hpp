#pragma once

#include <string_view>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// Appends the moves of a `--moves` option, separated by spaces or commas, to those of `record`.
/// Throws `UsageError` naming the first that cannot be read or is illegal under the record's rules.
void append_typed_moves(GameRecord& record, std::string_view text);

/// The colour to move after the record's set-up and moves.
Colour colour_to_move(const GameRecord& record);

} // namespace hexarena
