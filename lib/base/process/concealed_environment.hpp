#pragma once

// An engine's environment may hold secrets, so only a hash of each value is ever stored.

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Turns `NAME=VALUE ...`, quoted as for a shell, into the same with a hash for each value.
std::string conceal_environment(std::string_view assignments);

/// The names of the variables in which two concealed environments differ.
std::vector<std::string> changed_variables(std::string_view before, std::string_view now);

} // namespace hexarena
