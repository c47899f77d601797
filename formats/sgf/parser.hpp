#pragma once

#include <cstddef>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/messages/findings.hpp"

namespace hexarena {

/// Bounds on one game, far above real use. Nesting is bounded by `parts` alone.
struct SgfLimits {
    std::size_t bytes = std::size_t{32} << 20;
    std::size_t parts = 4'000'000; ///< Nodes, values and variations together.
};

/// What the parser cannot know by itself.
struct SgfSyntax {
    /// Whether the tree at the start of the text comes from a producer that does not escape `PB`
    /// and `PW`. Asked only where that would matter.
    bool (*has_literal_names)(std::string_view text) = nullptr;
    SgfLimits limits;
};

/// Parses the tree that begins `text`, and returns the length of its text.
///
/// Damage goes to `findings`, and the tree gets what could be read. A tree that was cut short ends
/// where the next game begins. Values in the tree are properly escaped even where the text was not.
std::size_t parse_sgf_tree(std::string_view text, SgfTree& tree, Findings& findings,
                           const SgfSyntax& syntax = {});

} // namespace hexarena
