#include "lib/engines/entry/engine_entry.hpp"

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

EngineSpec replaced(EngineSpec engine, const Replacements& replacements) {
    for (std::vector<std::string>* texts : {&engine.launch.arguments, &engine.setup}) {
        for (std::string& text : *texts) {
            text = replaced(text, replacements);
        }
    }
    for (auto& [name, value] : engine.launch.environment) {
        value = replaced(value, replacements);
    }
    return engine;
}

} // namespace hexarena
