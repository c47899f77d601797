#pragma once

#include <optional>
#include <string>

namespace hexarena {

struct MakeRule {
    std::string target;
    std::string program; ///< The file that it makes.
};

/// The one rule of a Makefile that links a program other than a test. Nothing if there are several,
/// or if only running `make` would tell.
std::optional<MakeRule> linking_rule(const std::string& makefile);

} // namespace hexarena
