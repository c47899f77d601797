#pragma once

#include <cstdint>

#include "lib/core/seconds.hpp"
#include "lib/engine/dialect.hpp"
#include "lib/os/spawn.hpp"

namespace hexarena {

/// How to start an engine and set it up.
struct EngineSpec {
    std::string name;
    Launch launch;                  ///< `{seed}` in an argument is replaced at each start.
    std::vector<std::string> setup; ///< GTP commands, sent once after each start.
    DialectOverride dialect;
    /// For starting, and for each step of getting ready for a game.
    Seconds start_timeout{30};

    bool operator==(const EngineSpec&) const = default;
};

/// Makes the program's path absolute; relative ones start from `folder`. Throws
/// `UnrunnableProgram`.
void locate_program(Launch& launch, const std::filesystem::path& folder);

/// The files that make an engine what it is: its program and, if that is an interpreter, the
/// script.
std::vector<std::filesystem::path> program_files(const Launch& launch);

/// The launch with the low 31 bits of `seed` in place of each `{seed}`.
Launch with_seed(Launch launch, std::uint64_t seed);

} // namespace hexarena
