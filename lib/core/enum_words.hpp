#pragma once

// Enumerations whose words stand in a list, in the order of the enumerators.

#include <algorithm>
#include <optional>
#include <string_view>

namespace hexarena {

template <typename Enum, typename Words>
std::optional<Enum> enumerator_named(std::string_view word, const Words& words) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
        return std::nullopt;
    }
    return static_cast<Enum>(found - words.begin());
}

} // namespace hexarena
