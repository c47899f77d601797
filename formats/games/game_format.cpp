#include "formats/games/game_format.hpp"

#include <algorithm>
#include <array>

#include "lib/base/core/ascii.hpp"

namespace hexarena {

bool TextSample::has_heading(bool (*test)(std::string_view line)) const {
    std::array<char, 200> lower{};
    return std::ranges::any_of(lines, [&](std::string_view line) {
        line = line.substr(0, lower.size());
        std::ranges::transform(line, lower.begin(), [](char c) { return to_lower(c); });
        return test({lower.data(), line.size()});
    });
}

} // namespace hexarena
