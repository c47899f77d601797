#pragma once

#include <string_view>

#include "lib/record/game_record.hpp"

namespace hexarena {

/// Plays the moves of a `--moves` option, separated by spaces or commas, after those of `record`.
/// Throws `UsageError` naming the first that is no move or is illegal.
void append_typed_moves(GameRecord& record, std::string_view text);

Colour colour_to_move(const GameRecord& record);

} // namespace hexarena
