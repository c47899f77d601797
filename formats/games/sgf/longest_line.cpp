#include "formats/games/sgf/longest_line.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "formats/games/sgf/dialect.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

int moves_in_node(const SgfTree& tree, SgfTree::Node node) {
    return tree.find(node, "B") != nullptr || tree.find(node, "W") != nullptr ? 1 : 0;
}

/// For each node, the moves of the longest line that begins with it.
std::vector<int> longest_lengths(const SgfTree& tree) {
    std::vector<int> lengths(tree.size());
    for (SgfTree::Node node = tree.size() - 1; node > SgfTree::root; --node) {
        lengths[node] += moves_in_node(tree, node);
        lengths[tree.parent(node)] = std::max(lengths[tree.parent(node)], lengths[node]);
    }
    return lengths;
}

/// The first of the longest among `node` and its later siblings.
SgfTree::Node longest_branch(const SgfTree& tree, const std::vector<int>& lengths,
                             SgfTree::Node node) {
    SgfTree::Node longest = node;
    for (; node != SgfTree::none; node = tree.next_sibling(node)) {
        longest = lengths[node] > lengths[longest] ? node : longest;
    }
    return longest;
}

} // namespace

SgfTree with_longest_line_first(const SgfTree& tree) {
    const std::vector<int> lengths = longest_lengths(tree);
    SgfTree copy;
    std::vector<SgfTree::Node> copies(tree.size(), SgfTree::none);
    copies[SgfTree::root] = SgfTree::root;
    for (SgfTree::Node node = SgfTree::root; tree.first_child(node) != SgfTree::none;) {
        node = longest_branch(tree, lengths, tree.first_child(node));
        copies[node] = copy.add_node(copies[tree.parent(node)]);
    }
    for (SgfTree::Node node = SgfTree::root; node < tree.size(); ++node) {
        if (copies[node] == SgfTree::none) {
            copies[node] = copy.add_node(copies[tree.parent(node)]);
        }
        for (const SgfValue& value : tree.values(node)) {
            copy.add_borrowed(copies[node], value.id, value.raw, value.offset);
        }
    }
    return copy;
}

void check_for_longer_line(const SgfTree& tree, Findings& findings) {
    const std::vector<int> lengths = longest_lengths(tree);
    const SgfTree::Node first = tree.first_child(SgfTree::root);
    int left = 0;
    for (SgfTree::Node node = first; node != SgfTree::none; node = tree.first_child(node)) {
        left += moves_in_node(tree, node);
    }
    for (SgfTree::Node node = first; node != SgfTree::none; node = tree.first_child(node)) {
        const SgfTree::Node other = longest_branch(tree, lengths, tree.next_sibling(node));
        if (other != SgfTree::none && lengths[other] >= 2 * left + 3) {
            const SgfValue* move = next_move(tree, other);
            findings.add(checks::longer_line, move != nullptr ? move->offset : 0,
                         fmt::format("this branch has {}, and the main line, which was read as the "
                                     "game, only {} from here; --line longest or --line main says "
                                     "which is the game",
                                     counted(lengths[other], "move"), left));
            return;
        }
        left -= moves_in_node(tree, node);
    }
}

} // namespace hexarena
