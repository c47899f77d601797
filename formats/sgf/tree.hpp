#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/findings.hpp"

namespace hexarena {

/// One value of a property. `AB[a1][b2]` is two of these.
struct SgfValue {
    std::string_view id;      ///< In capitals.
    std::string_view raw;     ///< As it stands between the brackets, escapes included.
    std::uint32_t offset = 0; ///< Of the value in the text that was parsed.

    Token token() const { return {raw, offset}; }
};

/// One SGF game tree, with nothing left out and no knowledge of any game.
///
/// Nodes are numbered from the root, 0, and a parent always has a lower number than its children.
/// A tree that was parsed refers to the parsed text, which must outlive it.
class SgfTree {
    struct Entry {
        SgfValue value;
        std::int32_t next;
    };

public:
    using Node = std::int32_t;
    static constexpr Node root = 0;
    static constexpr Node none = -1;

    /// The values of one node, in order, for a range-based `for`.
    class Values {
    public:
        Values(const Entry* entries, std::int32_t index) : entries_(entries), index_(index) {}
        Values begin() const { return *this; }
        Values end() const { return {entries_, none}; }
        const SgfValue& operator*() const { return entries_[index_].value; }
        void operator++() { index_ = entries_[index_].next; }
        bool operator==(const Values&) const = default;

    private:
        const Entry* entries_;
        std::int32_t index_;
    };

    /// A root without properties.
    SgfTree() { clear(); }
    SgfTree(SgfTree&&) = default;
    SgfTree& operator=(SgfTree&&) = default;

    void clear();

    Node size() const { return static_cast<Node>(links_.size()); }
    std::size_t value_count() const { return entries_.size(); }
    Node parent(Node node) const { return links_[node].parent; }
    Node first_child(Node node) const { return links_[node].first_child; }
    Node next_sibling(Node node) const { return links_[node].next_sibling; }

    /// Valid until the tree is next changed, as is the result of `find`.
    Values values(Node node) const { return {entries_.data(), links_[node].first_entry}; }

    /// The first value of a property, or null.
    const SgfValue* find(Node node, std::string_view id) const;

    /// Adds a last child, which continues the main line if it is the first.
    Node add_node(Node parent) {
        const Node node = size();
        links_.push_back({.parent = parent});
        Links& above = links_[parent];
        (above.last_child == none ? above.first_child : links_[above.last_child].next_sibling) =
            node;
        above.last_child = node;
        return node;
    }

    /// Appends a copy of a value that is already escaped; see `escape_sgf`.
    void add(Node node, std::string_view id, std::string_view raw);

    /// As `add`, but replaces the first value of the property if there is one.
    void set(Node node, std::string_view id, std::string_view raw);

    /// Appends a value without copying its text, which must outlive the tree.
    void add_borrowed(Node node, const SgfValue& value) {
        const auto index = static_cast<std::int32_t>(entries_.size());
        entries_.push_back({value, none});
        Links& links = links_[node];
        (links.last_entry == none ? links.first_entry : entries_[links.last_entry].next) = index;
        links.last_entry = index;
    }

    /// A copy of `text` that lives as long as the tree.
    std::string_view keep(std::string_view text) { return kept_.emplace_back(text); }

private:
    struct Links {
        Node parent = none;
        Node first_child = none;
        Node last_child = none;
        Node next_sibling = none;
        std::int32_t first_entry = none;
        std::int32_t last_entry = none;
    };

    std::vector<Links> links_;
    std::vector<Entry> entries_;
    std::deque<std::string> kept_;
};

} // namespace hexarena
