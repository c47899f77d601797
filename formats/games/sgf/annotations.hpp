#pragma once

// What SGF holds beyond a `GameRecord`: comments, markup, variations and unknown properties.

#include <string>
#include <string_view>

#include "formats/games/parsed_game.hpp"
#include "formats/sgf/tree.hpp"

namespace hexarena {

/// Whether a `GameRecord` has no place for this property.
bool is_annotation(SgfId id, bool is_hsgf);

/// A valid game as standard SGF with piece swaps, if it has annotations or variations. Otherwise
/// empty.
std::string annotated_sgf(const ParsedGame& game);

/// Adds to `tree` the annotations and variations that it lacks of `copy`. Both must be one game
/// with piece swaps, as `annotated_sgf` and `to_sgf_tree` give it. Comments on the same move are
/// joined. The nodes of `tree` keep their numbers, and its main line stays the game.
void add_annotations(SgfTree& tree, std::string_view copy);

/// Makes `game`, which has only a record, one that was read from SGF with the annotations of
/// `copy`. `text` and `tree` are overwritten, and hold what `game` then refers to.
void restore_annotations(ParsedGame& game, std::string_view copy, std::string& text, SgfTree& tree);

} // namespace hexarena
