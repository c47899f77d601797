#pragma once

// Marks such as `{path}` in an engine's settings, and the texts that stand for them.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/event/schedule/tuned_parameter.hpp"

namespace hexarena {

using Replacements = std::map<std::string, std::string>;

/// Replaces every key by its text. It works in one pass, so that a folder called `{stem}` stays as
/// it is.
std::string replaced(std::string_view text, const Replacements& replacements);

/// The same in an engine's command, set-up and environment.
EngineSpec replaced(EngineSpec engine, const Replacements& replacements);

/// The value of each parameter, by its mark.
Replacements marks_for(const std::vector<TunedParameter>& parameters,
                       const std::vector<double>& values);

/// The engine with these values in place of the parameters' marks.
EngineSpec with_values(EngineSpec engine, const std::vector<TunedParameter>& parameters,
                       const std::vector<double>& values);

/// Throws `UsageError` unless a user may give this name to a placeholder.
void validate_placeholder_name(const std::string& name);

} // namespace hexarena
