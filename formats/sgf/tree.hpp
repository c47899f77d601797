#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/messages/findings.hpp"

namespace hexarena {

/// A property's identifier, in capitals. Comparing identifiers is the readers' most frequent
/// operation, so the comparison is written out to be inlined.
struct SgfId : std::string_view {
    SgfId() = default;
    constexpr explicit SgfId(std::string_view text) : std::string_view(text) {}

    [[gnu::always_inline]] constexpr bool is(std::string_view other) const {
        return size() == other.size() && front() == other.front() && back() == other.back() &&
               (size() <= 2 || compare(other) == 0);
    }

    template <std::size_t Size>
    [[gnu::always_inline]] constexpr bool operator==(const char (&literal)[Size]) const {
        return is({literal, Size - 1});
    }
};

/// A number for an identifier of two letters, with which to `switch`. It is 0 for any other.
constexpr int two_letter_code(std::string_view id) {
    return id.size() == 2
               ? static_cast<unsigned char>(id[0]) + 256 * static_cast<unsigned char>(id[1])
               : 0;
}

/// Whether `id` is `B` or `W`. The parser leaves at most one such value in a node.
constexpr bool is_move_id(std::string_view id) {
    return id.size() == 1 && (id[0] == 'B' || id[0] == 'W');
}

/// One value of a property. `AB[a1][b2]` is two of these.
struct SgfValue {
    SgfId id;
    std::string_view raw;     ///< The text between the brackets, escapes included.
    std::uint32_t offset = 0; ///< Where the value begins in the text that was parsed.

    Token token() const { return {raw, offset}; }
};

/// One SGF game tree with all its nodes and properties. It knows the rules of no game.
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

    /// Creates a tree with only a root, which has no properties.
    SgfTree() { clear(); }
    SgfTree(SgfTree&&) noexcept = default;
    SgfTree& operator=(SgfTree&&) noexcept = default;

    void clear();

    Node size() const { return static_cast<Node>(links_.size()); }
    std::size_t value_count() const { return entries_.size(); }
    Node parent(Node node) const { return links_[node].parent; }
    Node first_child(Node node) const { return links_[node].first_child; }
    Node next_sibling(Node node) const { return links_[node].next_sibling; }

    /// The node's values. They, and the result of `find`, are valid until the tree is changed.
    Values values(Node node) const { return {entries_.data(), links_[node].first_entry}; }

    /// The first value of a property, or null.
    [[gnu::always_inline]] const SgfValue* find(Node node, std::string_view id) const {
        if ((used_ids_ & bit_of(id)) == 0) {
            return nullptr;
        }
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

    /// As `add`, but puts the value directly after the property's others, if it has any.
    void extend(Node node, std::string_view id, std::string_view raw);

    /// Appends a value without copying its text, which must outlive the tree.
    [[gnu::always_inline]] void add_borrowed(Node node, std::string_view id, std::string_view raw,
                                             std::size_t offset = 0) {
        const auto index = static_cast<std::int32_t>(entries_.size());
        SgfValue& value = entries_.emplace_back().value;
        value.id = SgfId(id);
        value.raw = raw;
        value.offset = static_cast<std::uint32_t>(offset);
        used_ids_ |= bit_of(id);
        Links& links = links_[node];
        (links.last_entry == none ? links.first_entry : entries_[links.last_entry].next) = index;
        links.last_entry = index;
    }

    /// Gives the newest node, which must be empty, a borrowed move and a child, and so on for as
    /// long as `next_move(SgfValue&)` fills in a move and returns true. Returns the last child.
    /// This is much faster than `add_borrowed` and `add_node`.
    template <typename NextMove>
    Node add_borrowed_moves(NextMove next_move) {
        used_ids_ |= bit_of("B") | bit_of("W");
        Node node = size() - 1;
        auto index = static_cast<std::int32_t>(entries_.size());
        Node above = links_.back().parent;
        links_.pop_back();
        for (SgfValue move; next_move(move); above = node++, ++index) {
            entries_.push_back({move});
            links_.push_back({above, node + 1, node + 1, none, index, index});
        }
        links_.emplace_back().parent = above;
        return node;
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

    /// Several identifiers share each bit.
    static constexpr std::uint64_t bit_of(std::string_view id) {
        return std::uint64_t{1} << (id.empty() ? 0 : (id.front() * 5 + id.back()) & 63);
    }

    std::vector<Links> links_;
    std::vector<Entry> entries_;
    std::deque<std::string> kept_;
    /// The bits of all identifiers in the tree. Readers mostly look for ones that are absent.
    std::uint64_t used_ids_ = 0;
};

/// The tree as text that ends in a line break. Lines are broken between nodes, never in a value.
std::string to_sgf(const SgfTree& tree);

/// Escapes text for use between the brackets of a value. With `composed`, for one part of a
/// composed value, colons are escaped too.
std::string escape_sgf(std::string_view text, bool composed = false);

/// Appends an escaped value, adding escapes so that no part of it looks like the start of a game.
void append_sgf_raw(std::string& text, std::string_view raw);

/// Decodes an escaped value as SGF's type Text: escapes are undone, each line break becomes LF, and
/// other white space becomes a space.
std::string sgf_text(std::string_view raw);

/// Decodes an escaped value as SimpleText: like Text, but line breaks become spaces.
std::string sgf_simple_text(std::string_view raw);
void append_sgf_simple_text(std::string& text, std::string_view raw);

} // namespace hexarena
