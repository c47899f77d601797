#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// The enumerator whose name is `word`, or nothing. `words` lists the names in the order of the
/// enumerators, which must be numbered from 0.
template <typename Enum, typename Words>
std::optional<Enum> enumerator_named(std::string_view word, const Words& words) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
        return std::nullopt;
    }
    return static_cast<Enum>(found - words.begin());
}

/// Returns `; did you mean "x"?`, to end an error message, for the candidate that `word` most
/// likely misspells. Returns an empty text if no candidate is close.
std::string suggest_near_miss(std::string_view word, const std::vector<std::string>& candidates);

} // namespace hexarena
