#pragma once

#include "formats/games/sgf/dialect.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

/// Fills the rules from the root. Returns false, with a finding, if there is no board to play on.
bool read_sgf_root(const SgfTree& tree, Producer producer, Rules& rules, Findings& findings);

/// Takes a value that tells about the game, such as a player's name, into the record. Returns
/// false for a value of any other kind.
bool read_game_info(const SgfValue& value, Producer producer, GameRecord& record,
                    Findings& findings);

} // namespace hexarena
