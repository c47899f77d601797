#include "formats/sgf/tree.hpp"

#include <algorithm>

#include "formats/text/byte_search.hpp"
#include "lib/base/core/ascii.hpp"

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

void append_unescaped(std::string& text, std::string_view raw, char line_break) {
    const std::size_t plain =
        length_before(raw, [](auto c) { return (c == '\\') | ((c >= 0) & (c < ' ')); });
    text.append(raw.substr(0, plain));
    raw.remove_prefix(plain);
    while (!raw.empty()) {
        const bool escaped = raw.front() == '\\' && raw.size() > 1;
        raw.remove_prefix(escaped ? 1 : 0);
        const std::size_t break_length = line_break_length(raw);
        if (break_length == 0) {
            text += is_space(raw.front()) ? ' ' : raw.front();
        } else if (!escaped) {
            text += line_break;
        }
        raw.remove_prefix(std::max<std::size_t>(break_length, 1));
    }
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

void SgfTree::extend(Node node, std::string_view id, std::string_view raw) {
    std::int32_t last = none;
    for (std::int32_t index = links_[node].first_entry; index != none;
         index = entries_[index].next) {
        last = entries_[index].value.id.is(id) ? index : last;
    }
    if (last == none || last == links_[node].last_entry) {
        add(node, id, raw);
        return;
    }
    entries_.push_back({{SgfId(keep(id)), keep(raw)}, entries_[last].next});
    entries_[last].next = static_cast<std::int32_t>(entries_.size() - 1);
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

std::string escape_sgf(std::string_view text, bool composed) {
    std::string escaped;
    for (const char c : text) {
        if (c == ']' || c == '\\' || (composed && c == ':')) {
            escaped += '\\';
        }
        escaped += c;
    }
    std::string raw;
    append_sgf_raw(raw, escaped);
    return raw;
}

void append_sgf_raw(std::string& text, std::string_view raw) {
    char last_visible = 0;
    for (const char c : raw) {
        // A value that holds "(;" could be mistaken for a truncated game followed by another.
        if (c == ';' && last_visible == '(') {
            text += '\\';
        }
        text += c;
        last_visible = is_space(c) ? last_visible : c;
    }
}

std::string sgf_text(std::string_view raw) {
    std::string text;
    append_unescaped(text, raw, '\n');
    return text;
}

std::string sgf_simple_text(std::string_view raw) {
    std::string text;
    append_sgf_simple_text(text, raw);
    return text;
}

void append_sgf_simple_text(std::string& text, std::string_view raw) {
    append_unescaped(text, raw, ' ');
}

} // namespace hexarena
