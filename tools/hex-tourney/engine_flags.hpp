#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/game/rules/rules.hpp"

namespace CLI {
class App;
}

namespace hexarena {

/// An engine as the flags of `check` and `bridge` describe it.
struct EngineFlags {
    std::vector<std::string> command;
    std::string protocol = "gtp";
    std::string entry;
    std::optional<std::string> dialect;
    std::vector<std::string> setup;
    std::optional<std::string> board; ///< By default the protocol's usual one.
    bool no_swap = false;
};

/// Adds COMMAND, with this help, and the options that describe the engine.
void add_engine_flags(CLI::App& command, EngineFlags& flags, const std::string& command_help);

/// The engine, with its program located, and the rules that the flags give.
std::pair<EngineSpec, Rules> engine_and_rules(const EngineFlags& flags);

} // namespace hexarena
