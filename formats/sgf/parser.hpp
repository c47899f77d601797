#pragma once

#include <cstddef>
#include <string_view>

#include "formats/sgf/tree.hpp"
#include "lib/base/messages/findings.hpp"

namespace hexarena {

/// Limits on one game, far above any real one. The depth of nesting is limited only by `parts`.
struct SgfLimits {
    std::size_t bytes = std::size_t{32} << 20;
    std::size_t parts = 4'000'000; ///< Nodes, values and variations together.
};

/// The parser's settings, and the knowledge about producers that it needs from its caller.
struct SgfSyntax {
    /// Whether the tree at the start of the text comes from a producer that does not escape `PB`
    /// and `PW`. It is called only when the answer matters.
    bool (*has_literal_names)(std::string_view text) = nullptr;
    SgfLimits limits;
};

/// Parses the tree that begins `text`, and returns the length of its text.
/// Syntax errors are added to `findings`, and the tree holds what could be read. A truncated tree
/// ends where the next game begins. Values in the tree are properly escaped even where the text was
/// not.
std::size_t parse_sgf_tree(std::string_view text, SgfTree& tree, Findings& findings,
                           const SgfSyntax& syntax = {});

} // namespace hexarena
