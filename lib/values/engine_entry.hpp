#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/core/command_line.hpp"
#include "lib/core/seconds.hpp"
#include "lib/values/gtp_dialect.hpp"

namespace hexarena {

/// How to start an engine and set it up.
struct EngineSpec {
    std::string name;
    Launch launch;                  ///< `{seed}` in an argument is replaced at each start.
    std::vector<std::string> setup; ///< GTP commands, sent once after each start.
    DialectOverride dialect;
    /// For starting, and for each step of getting ready for a game.
    Seconds start_timeout{30};
    std::string protocol = "gtp"; ///< One of those in lib/engine/protocols.cpp.

    bool operator==(const EngineSpec&) const = default;
};

/// Who takes a seat.
struct Entrant {
    EngineSpec engine;    ///< For a human, only the name.
    bool human = false;   ///< Plays at the terminal.
    bool restart = false; ///< A new process for every game.
    std::string sha256;   ///< What its `program_files` must hash to; empty to skip the check.

    bool operator==(const Entrant&) const = default;
};

/// The launch with the low 31 bits of `seed` in place of each `{seed}`.
Launch with_seed(Launch launch, std::uint64_t seed);

} // namespace hexarena
