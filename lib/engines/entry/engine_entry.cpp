#include "lib/engines/entry/engine_entry.hpp"

#include <string_view>

namespace hexarena {

Launch with_seed(Launch launch, std::uint64_t seed) {
    constexpr std::string_view mark = "{seed}";
    const std::string digits = std::to_string(seed & 0x7fffffff);
    for (std::string& word : launch.arguments) {
        for (auto at = word.find(mark); at != word.npos; at = word.find(mark, at)) {
            word.replace(at, mark.size(), digits);
        }
    }
    return launch;
}

} // namespace hexarena
