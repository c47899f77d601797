#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// The end of an error message: `; did you mean "x"?` for the candidate that `word` most likely
/// misspells, or nothing when none is close.
std::string suggest_near_miss(std::string_view word, const std::vector<std::string>& candidates);

} // namespace hexarena
