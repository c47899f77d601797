#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace hexarena {

/// A fixed-size bit set of vertices, which are the solver's numbers for the empty cells.
template <std::size_t Words>
class VertexSet {
public:
    static constexpr int capacity = 64 * Words;

    static VertexSet of(int vertex) {
        VertexSet set;
        set.words_[word_of(vertex)] = bit_of(vertex);
        return set;
    }

    bool has(int vertex) const { return (words_[word_of(vertex)] & bit_of(vertex)) != 0; }
    void add(int vertex) { words_[word_of(vertex)] |= bit_of(vertex); }
    void remove(int vertex) { words_[word_of(vertex)] &= ~bit_of(vertex); }

    bool any() const {
        std::uint64_t bits = 0;
        for (const std::uint64_t word : words_) {
            bits |= word;
        }
        return bits != 0;
    }
    bool none() const { return !any(); }
    /// Returns whether the two sets have a vertex in common.
    bool meets(const VertexSet& set) const { return (*this & set).any(); }
    /// Returns whether this is a subset of `set`.
    bool is_within(const VertexSet& set) const { return (*this - set).none(); }
    bool is_single() const { return any() && *this == of(first()); }

    int size() const {
        int count = 0;
        for (std::uint64_t word : words_) {
            // std::popcount is a library call where the instruction cannot be assumed.
            word -= (word >> 1) & 0x5555555555555555;
            word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
            word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
            count += static_cast<int>((word * 0x0101010101010101) >> 56);
        }
        return count;
    }

    /// Returns the lowest vertex. The set must not be empty.
    int first() const {
        std::size_t index = 0;
        while (index + 1 < Words && words_[index] == 0) {
            ++index;
        }
        return 64 * index + std::countr_zero(words_[index]);
    }

    const std::array<std::uint64_t, Words>& words() const { return words_; }

    VertexSet& operator&=(const VertexSet& set) {
        for (std::size_t index = 0; index < Words; ++index) {
            words_[index] &= set.words_[index];
        }
        return *this;
    }
    VertexSet& operator|=(const VertexSet& set) {
        for (std::size_t index = 0; index < Words; ++index) {
            words_[index] |= set.words_[index];
        }
        return *this;
    }
    VertexSet& operator-=(const VertexSet& set) {
        for (std::size_t index = 0; index < Words; ++index) {
            words_[index] &= ~set.words_[index];
        }
        return *this;
    }
    friend VertexSet operator&(VertexSet a, const VertexSet& b) { return a &= b; }
    friend VertexSet operator|(VertexSet a, const VertexSet& b) { return a |= b; }
    friend VertexSet operator-(VertexSet a, const VertexSet& b) { return a -= b; }
    friend bool operator==(const VertexSet& a, const VertexSet& b) {
        return ((a - b) | (b - a)).none();
    }

    /// Iterates over a copy, so the set may be changed during the loop.
    struct Iterator {
        VertexSet rest;

        int operator*() const { return rest.first(); }
        void operator++() {
            if constexpr (Words == 1) {
                rest.words_[0] &= rest.words_[0] - 1;
            } else {
                rest.remove(rest.first());
            }
        }
        bool operator!=(std::nullptr_t) const { return rest.any(); }
    };
    Iterator begin() const { return {*this}; }
    std::nullptr_t end() const { return nullptr; }

private:
    static std::size_t word_of(unsigned vertex) { return Words == 1 ? 0 : vertex / 64; }
    static std::uint64_t bit_of(unsigned vertex) { return std::uint64_t{1} << (vertex % 64); }

    std::array<std::uint64_t, Words> words_{};
};

} // namespace hexarena
