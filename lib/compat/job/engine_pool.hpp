#pragma once

#include "lib/engine/gtp/engine.hpp"
#include "lib/job/engine_cache.hpp"

namespace hexarena {

/// An `EngineCache` of GTP engines, which are looked up by name.
class EnginePool : private EngineCache {
public:
    using EngineCache::capacity;
    using EngineCache::EngineCache;

    Engine& prepare(const GameJob& job, Seat seat) {
        return dynamic_cast<Engine&>(EngineCache::prepare(job, seat));
    }

    /// Both are empty if the engine is not running.
    std::string error_tail(const std::string& name);
    std::string stray_text(const std::string& name);

    /// Both do nothing if the engine is not running.
    void quit(const std::string& name) { EngineCache::quit(named(name)); }
    void kill(const std::string& name) { EngineCache::kill(named(name)); }

private:
    RunningEngine* named(const std::string& name);
};

} // namespace hexarena
