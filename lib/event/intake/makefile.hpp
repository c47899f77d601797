#pragma once

#include <optional>
#include <string>

namespace hexarena {

struct MakeRule {
    std::string target;
    std::string program; ///< The file that it makes.
};

/// The program that a Makefile links, and the target that makes it, which is the default if that
/// runs nothing. Rules for tests and debugging do not count, and of several others only one that
/// names `main_stem`. Nothing if only running `make` would tell.
std::optional<MakeRule> linking_rule(const std::string& makefile, const std::string& main_stem);

} // namespace hexarena
