#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The programs whose SGF departs from the specification, or decides what it leaves open.
enum class Producer : std::uint8_t {
    unknown,
    little_golem,  ///< `W[]` opens; two-letter cells; `RE[B]` names `PB`.
    old_hexgui,    ///< Writes a side swap as `swap-pieces`.
    piece_swapper, ///< HexGui from 0.10 and PlayHex, whose `swap-pieces` is a piece swap.
    katahex,       ///< A final pass loses.
    twogtp,        ///< After a side swap `RE` still names the opener as Black.
    hexarena,      ///< Names swaps correctly; after a side swap `RE` names the final colour.
    morat,         ///< `W[]` opens, and its search tree follows the game.
};

/// Identifies the program that wrote a tree, from its root properties and its first move.
Producer producer_of(const SgfTree& tree);

/// Whether the text begins like a record of Little Golem or KataHex, which do not escape players'
/// names. This is the function for `SgfSyntax::has_literal_names`.
bool has_literal_names(std::string_view text);

/// The name of the game, such as "Go", that the tree records. Empty for Hex. With `assumes_hex`,
/// `GM[1]` and two-letter cells are no signs of Go.
std::string other_game_of(const SgfTree& tree, Producer producer, bool assumes_hex);

/// The form of the swap in `node`. The colour that moves next decides; if no stone follows, the
/// swap's word and the producer do.
SwapForm swap_form_at(const SgfTree& tree, SgfTree::Node node, Producer producer);

/// Whether the producer writes the opener's moves as White's.
constexpr bool white_opens(Producer producer) {
    return producer == Producer::little_golem || producer == Producer::morat;
}

/// Whether Morat's search tree begins at this node, so that the game has ended before it.
bool begins_search_tree(const SgfTree& tree, SgfTree::Node node);

/// The first `B` or `W` on the main line from `node` on, or null.
const SgfValue* next_move(const SgfTree& tree, SgfTree::Node node);

// What KataGo's Hex versions write in the files of their self-play, beyond the moves.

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
