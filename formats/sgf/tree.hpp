#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "lib/messages/findings.hpp"

namespace hexarena {

/// A property's identifier, in capitals. Readers compare these more often than they do anything
/// else, so the comparison is spelt out and needs no call.
struct SgfId : std::string_view {
    SgfId() = default;
    constexpr explicit SgfId(std::string_view text) : std::string_view(text) {}

    [[gnu::always_inline]] constexpr bool is(std::string_view other) const {
        return size() == other.size() && front() == other.front() && back() == other.back() &&
               (size() <= 2 || compare(other) == 0);
    }

    template <std::size_t Size>
    constexpr bool operator==(const char (&literal)[Size]) const {
        return is({literal, Size - 1});
    }
};

/// `B` or `W`, of which the parser leaves at most one value in a node.
constexpr bool is_move_id(std::string_view id) {
    return id.size() == 1 && (id[0] == 'B' || id[0] == 'W');
}

/// One value of a property. `AB[a1][b2]` is two of these.
struct SgfValue {
    SgfId id;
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
        std::int32_t next = none;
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
    SgfTree(SgfTree&&) noexcept = default;
    SgfTree& operator=(SgfTree&&) noexcept = default;

    void clear();

    Node size() const { return static_cast<Node>(links_.size()); }
    std::size_t value_count() const { return entries_.size(); }
    Node parent(Node node) const { return links_[node].parent; }
    Node first_child(Node node) const { return links_[node].first_child; }
    Node next_sibling(Node node) const { return links_[node].next_sibling; }

    /// Valid until the tree is next changed, as is the result of `find`.
    Values values(Node node) const { return {entries_.data(), links_[node].first_entry}; }

    /// The first value of a property, or null.
    const SgfValue* find(Node node, std::string_view id) const {
        for (const SgfValue& value : values(node)) {
            if (value.id.is(id)) {
                return &value;
            }
        }
        return nullptr;
    }

    /// The value of a node that has just one, or null.
    const SgfValue* only_value(Node node) const {
        const Links& links = links_[node];
        return links.first_entry == links.last_entry && links.first_entry != none
                   ? &entries_[links.first_entry].value
                   : nullptr;
    }

    /// Adds a last child, which continues the main line if it is the first.
    [[gnu::always_inline]] Node add_node(Node parent) {
        const Node node = size();
        links_.emplace_back().parent = parent;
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
    [[gnu::always_inline]] void add_borrowed(Node node, std::string_view id, std::string_view raw,
                                             std::size_t offset = 0) {
        const auto index = static_cast<std::int32_t>(entries_.size());
        SgfValue& value = entries_.emplace_back().value;
        value.id = SgfId(id);
        value.raw = raw;
        value.offset = static_cast<std::uint32_t>(offset);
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
