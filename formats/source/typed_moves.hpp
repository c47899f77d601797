#pragma once

// Moves as a user types them in an option.

#include <string>
#include <string_view>
#include <vector>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// Reads an option's moves, which spaces or commas separate. Throws `UsageError`, with `complaint`
/// before the cause.
std::vector<Move> parse_typed_moves(std::string text, std::string_view complaint);

/// Appends the moves of a `--moves` option, separated by spaces or commas, to those of `record`.
/// Throws `UsageError` naming the first that cannot be read or is illegal under the record's rules.
void append_typed_moves(GameRecord& record, std::string_view text);

/// The colour to move after the record's set-up and moves.
Colour colour_to_move(const GameRecord& record);

} // namespace hexarena
