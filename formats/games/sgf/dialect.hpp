#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"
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

/// The name of the game, such as "Go", that the tree records. Empty for Hex.
std::string other_game_of(const SgfTree& tree, Producer producer);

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

} // namespace hexarena
