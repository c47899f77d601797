#pragma once

// Searches that look at sixteen bytes at a time. They are inlined, and so beat the C library's on
// the short texts that readers meet millions of times.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace hexarena {

/// The length of `text` before the first byte that passes `test`, or its size if none does.
///
/// `test` is given a `signed char`, so that bytes beyond ASCII are negative, or a vector of them.
/// It must therefore be generic, and consist of comparisons that are joined by `|` or `&`.
template <typename Test>
[[gnu::always_inline, gnu::flatten]] inline std::size_t length_before(std::string_view text,
                                                                      Test test) {
    using Block [[gnu::vector_size(16)]] = signed char;
    using Halves [[gnu::vector_size(16)]] = std::uint64_t;
    std::size_t length = 0;
    if (text.size() < sizeof(Block) || std::endian::native != std::endian::little) {
        while (length < text.size() && !test(static_cast<signed char>(text[length]))) {
            ++length;
        }
        return length;
    }
    const auto is_found_in_block = [&](std::size_t at) {
        Block block;
        std::memcpy(&block, &text[at], sizeof block);
        const auto halves = std::bit_cast<Halves>(test(block));
        const std::uint64_t low = halves[0];
        const std::uint64_t high = halves[1];
        if ((low | high) == 0) {
            return false;
        }
        length = at + unsigned(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
        return true;
    };
    // The last block overlaps the one before it.
    const std::size_t last = text.size() - sizeof(Block);
    for (std::size_t at = 0; at < last; at += sizeof(Block)) {
        if (is_found_in_block(at)) {
            return length;
        }
    }
    return is_found_in_block(last) ? length : text.size();
}

/// The length of `text` before its first control character or byte beyond ASCII.
inline std::size_t plain_length(std::string_view text) {
    return length_before(text, [](auto c) { return c < ' '; });
}

} // namespace hexarena
