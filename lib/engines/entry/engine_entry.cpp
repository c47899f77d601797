#include "lib/engines/entry/engine_entry.hpp"

#include <functional>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

EngineSpec with_each_text(EngineSpec engine, const std::function<void(std::string&)>& change) {
    for (std::vector<std::string>* texts : {&engine.launch.arguments, &engine.setup}) {
        for (std::string& text : *texts) {
            change(text);
        }
    }
    for (auto& [name, value] : engine.launch.environment) {
        change(value);
    }
    return engine;
}

void fill_in_slot(std::string& text, int slot) {
    constexpr std::string_view mark = "{slot";
    for (auto at = text.find(mark); at != text.npos; at = text.find(mark, at + 1)) {
        const std::size_t end = text.find('}', at);
        const std::string rest = text.substr(at + mark.size(), end - at - mark.size());
        const int count = rest.starts_with('%') ? parse_number<int>(rest.substr(1)).value_or(0) : 0;
        if (end != text.npos && (rest.empty() || count > 0)) {
            text.replace(at, end + 1 - at, std::to_string(count > 0 ? slot % count : slot));
        }
    }
}

} // namespace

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
    return with_each_text(std::move(engine),
                          [&](std::string& text) { text = replaced(text, replacements); });
}

EngineSpec with_slot(EngineSpec engine, int slot) {
    return with_each_text(std::move(engine), [&](std::string& text) { fill_in_slot(text, slot); });
}

} // namespace hexarena
