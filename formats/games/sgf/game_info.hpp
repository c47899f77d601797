#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/games/sgf/dialect.hpp"
#include "lib/base/messages/findings.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

/// Fills the rules from the root node. Returns false, with a finding, if the board size is invalid.
bool read_sgf_root(const SgfTree& tree, Producer producer, Rules& rules, Findings& findings);

/// Stores a game-info value, such as a player's name, in the record. Returns
/// false for a value of any other kind.
bool read_game_info(const SgfValue& value, Producer producer, GameRecord& record,
                    Findings& findings);

/// The names, event, round, date and origin in which `record` differs from the tree's main line, by
/// their properties.
std::map<std::string_view, std::string> changed_game_info(const SgfTree& tree, Producer producer,
                                                          const GameRecord& record);

} // namespace hexarena
