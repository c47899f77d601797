#include "lib/compat/job/engine_pool.hpp"

#include <algorithm>

namespace hexarena {

std::string EnginePool::error_tail(const std::string& name) {
    RunningEngine* engine = named(name);
    return engine == nullptr ? "" : engine->error_tail();
}

std::string EnginePool::stray_text(const std::string& name) {
    const RunningEngine* engine = named(name);
    return engine == nullptr ? "" : engine->stray_text();
}

RunningEngine* EnginePool::named(const std::string& name) {
    const auto kept = std::ranges::find_if(
        kept_, [&](const Kept& one) { return one.engine->spec().name == name; });
    return kept == kept_.end() ? nullptr : kept->engine.get();
}

} // namespace hexarena
