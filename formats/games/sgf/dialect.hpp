#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/hex/side.hpp"

namespace hexarena {

/// The programs whose SGF means something else than the specification, or settles what it leaves
/// open.
enum class Producer : std::uint8_t {
    unknown,
    little_golem,  ///< `W[]` opens; two-letter cells; `RE[B]` names `PB`.
    old_hexgui,    ///< Writes a side swap as `swap-pieces`.
    piece_swapper, ///< Means what it writes: HexGui from 0.10, and PlayHex.
    katahex,       ///< A final pass loses.
    twogtp,        ///< After a side swap `RE` still names the opener as Black.
    hexarena,      ///< Means what it writes; after a side swap `RE` names the final colour.
};

Producer producer_of(const SgfTree& tree);

/// For `SgfSyntax`: whether the text begins as Little Golem's or KataHex's does.
bool has_literal_names(std::string_view text);

/// The name of the game, such as "Go", if the tree is a record of another. Empty for Hex.
std::string other_game_of(const SgfTree& tree, Producer producer);

/// What the swap in `node` means: by the colour that moves next, else by word and producer.
SwapForm swap_form_at(const SgfTree& tree, SgfTree::Node node, Producer producer);

/// The first `B` or `W` on the main line from `node` on, or null.
const SgfValue* next_move(const SgfTree& tree, SgfTree::Node node);

} // namespace hexarena
