#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/engines/entry/engine_entry.hpp"

namespace hexarena {

/// An engine as a command line gives it.
struct EngineOptions {
    std::string command; ///< Empty for none.
    std::vector<std::string> setup;
    std::optional<std::string> dialect;
    double move_timeout = 600;
    std::uint64_t seed = 1;
};

/// The specification for starting the engine. Throws `UsageError` if the command names no program
/// that can run.
EngineSpec engine_spec(const EngineOptions& options);

/// A sentence on an engine's failure, and after it the end of the engine's standard error.
std::string describe_engine_failure(const EngineSpec& spec, std::string_view what,
                                    std::string_view error_tail);

} // namespace hexarena
