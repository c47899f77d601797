#include "formats/games/game_format.hpp"

#include <algorithm>
#include <span>

#include "lib/core/ascii.hpp"

namespace hexarena {

bool TextSample::has_heading(bool (*test)(std::string_view line)) const {
    constexpr std::size_t most_lines = 200;
    constexpr std::size_t longest_heading = 200;
    return std::ranges::any_of(
        std::span(lines).first(std::min(most_lines, lines.size())),
        [test](std::string_view line) { return test(to_lower(line.substr(0, longest_heading))); });
}

} // namespace hexarena
