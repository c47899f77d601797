#pragma once

// What KataGo's Hex versions write in the files of their self-play, beyond the moves.

#include <optional>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/game/record/evaluation.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// Whether `RU` is that of a Hex version. KataGo's rules of Go all begin with `ko`.
bool are_katago_hex_rules(std::string_view rules);

/// Whether the rules limit the number of moves, so that `RE[0]` is an undecided game.
bool has_katago_move_limit(const SgfTree& tree);

/// The number of moves that were not chosen by search, from the root's comment. Nothing for a tree
/// that is not from self-play.
std::optional<int> katago_opening_length(const SgfTree& tree);

/// Parses a move's comment, such as `0.29 0.71 0.00 v=200 weight=1.00`, which begins with White's
/// chances to win and to lose.
std::optional<Evaluation> parse_katago_comment(std::string_view comment, Colour mover);

} // namespace hexarena
