#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "lib/base/core/command_line.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/settings/placeholders.hpp"
#include "lib/engines/entry/gtp_dialect.hpp"

namespace hexarena {

/// How to start an engine and set it up.
struct EngineSpec {
    std::string name;
    Launch launch;                  ///< `{seed}` in an argument is replaced at each start.
    std::vector<std::string> setup; ///< GTP commands, sent once after each start.
    DialectOverride dialect;
    /// The time limit for starting, and for each step of getting ready for a game.
    Seconds start_timeout{30};
    std::string protocol = "gtp"; ///< One of those in lib/engines/protocols.cpp.
    std::string entry; ///< The class or function of a Python agent; empty to find it in its file.
    /// If not, a swap by either player is shown to it as a new game with the sides exchanged.
    bool knows_swap = true;

    bool operator==(const EngineSpec&) const = default;
};

struct InProcessProgram;

/// The engine or person who takes a seat in a game.
struct Entrant {
    EngineSpec engine;         ///< For a human, only the name is used.
    bool human = false;        ///< Plays at the terminal.
    bool restart = false;      ///< Gets a new process for every game.
    std::string sha256;        ///< What its `identity_files` must hash to; empty for no check.
    bool keeps_errors = false; ///< The end of its standard error is stored with every game.
    /// Further files that `sha256` covers, after the `program_files`; absolute.
    std::vector<std::filesystem::path> files;
    /// Its set-up differs from game to game, and a running process may be sent the new one.
    bool changes_setup = false;
    /// If set, it plays within this process, and its command only describes it.
    std::shared_ptr<const InProcessProgram> in_process;
    int most_instances = 0; ///< How many processes of it may run at once; 0 for any number.
    /// The engine whose limit it shares, if it is one of several roles of an engine with a limit.
    std::string instance_of;
    bool external = false; ///< It plays elsewhere, and its games are only entered.
    /// If its process ends in mid-game, it is started again and again for this long.
    Seconds reconnect{};

    /// The name under which its processes are counted.
    const std::string& instance_name() const {
        return instance_of.empty() ? engine.name : instance_of;
    }
    /// Whether a program is started for it.
    bool has_process() const { return !human && !external && !in_process; }
    bool operator==(const Entrant&) const = default;
};

/// The launch with the low 31 bits of `seed` in place of each `{seed}`.
Launch with_seed(Launch launch, std::uint64_t seed);

/// Replaces marks in an engine's command, set-up and environment.
EngineSpec replaced(EngineSpec engine, const Replacements& replacements);

/// Replaces `{slot}` by the number, and `{slot%N}` by its remainder, in the same places.
EngineSpec with_slot(EngineSpec engine, int slot);

inline EngineSpec with_values(EngineSpec engine, const Facts& values) {
    return replaced(std::move(engine), marks_for(values));
}

} // namespace hexarena
