#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Returns `; did you mean "x"?`, to end an error message, for the candidate that `word` most
/// likely misspells. Returns an empty text if no candidate is close.
std::string suggest_near_miss(std::string_view word, const std::vector<std::string>& candidates);

} // namespace hexarena
