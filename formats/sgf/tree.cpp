#include "formats/sgf/tree.hpp"

#include "formats/sgf/escape.hpp"

namespace hexarena {
namespace {

constexpr std::size_t usual_line_length = 72;

void append_node(const SgfTree& tree, SgfTree::Node node, std::string& text) {
    text += ';';
    std::string_view id;
    for (const SgfValue& value : tree.values(node)) {
        text.append(value.id.is(id) ? SgfId() : value.id).append("[");
        append_sgf_raw(text, value.raw);
        text += ']';
        id = value.id;
    }
}

bool is_variation(const SgfTree& tree, SgfTree::Node node) {
    return node == SgfTree::root ||
           tree.next_sibling(tree.first_child(tree.parent(node))) != SgfTree::none;
}

/// The next node in the order of the text, after closing the variations that end on the way.
SgfTree::Node leave_node(const SgfTree& tree, SgfTree::Node node, std::string& text) {
    if (tree.first_child(node) != SgfTree::none) {
        return tree.first_child(node);
    }
    for (; node != SgfTree::none; node = tree.parent(node)) {
        text += is_variation(tree, node) ? ")" : "";
        if (tree.next_sibling(node) != SgfTree::none) {
            return tree.next_sibling(node);
        }
    }
    return SgfTree::none;
}

} // namespace

void SgfTree::clear() {
    links_.clear();
    links_.emplace_back();
    used_ids_ = 0;
    entries_.clear();
    if (!kept_.empty()) {
        kept_.clear();
    }
}

void SgfTree::add(Node node, std::string_view id, std::string_view raw) {
    add_borrowed(node, keep(id), keep(raw));
}

void SgfTree::set(Node node, std::string_view id, std::string_view raw) {
    for (std::int32_t index = links_[node].first_entry; index != none;
         index = entries_[index].next) {
        if (entries_[index].value.id.is(id)) {
            entries_[index].value.raw = keep(raw);
            return;
        }
    }
    add(node, id, raw);
}

std::string to_sgf(const SgfTree& tree) {
    std::string text;
    std::size_t line_start = 0;
    for (SgfTree::Node node = SgfTree::root; node != SgfTree::none;
         node = leave_node(tree, node, text)) {
        const bool opens = is_variation(tree, node);
        if (node != SgfTree::root && (opens || tree.parent(node) == SgfTree::root ||
                                      text.size() - line_start > usual_line_length)) {
            text += '\n';
            line_start = text.size();
        }
        text += opens ? "(" : "";
        append_node(tree, node, text);
    }
    return text + '\n';
}

} // namespace hexarena
