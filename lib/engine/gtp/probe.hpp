#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/hex/board_size.hpp"
#include "lib/values/engine_entry.hpp"

namespace hexarena {

/// What `hex-tourney check` found out about an engine.
struct ProbeReport {
    std::string program;
    EngineGreeting greeting;
    std::string dialect;
    Seconds start_time{};
    std::vector<BoardSize> sizes; ///< The sizes that it accepted, among those tried.
    std::vector<BoardSize> refused_sizes;
    std::optional<bool> swaps;      ///< Whether it swaps a centre opening; unset if not tried.
    std::optional<bool> faces_swap; ///< Whether it answers a swap with a legal move.
    std::vector<std::string> clock_commands; ///< The commands that tell it a clock of 60+1.
    std::vector<std::string> faults;         ///< Faults that would lose games.
    std::vector<std::string> remarks;        ///< Deviations from GTP that Hexarena tolerates.
};

/// Tries an engine's command, given as words or as one line. It is restarted after each fault, and
/// `limit` bounds its start and each of its answers. Throws `UsageError` if there is no such
/// program, and `Error` if it never answers.
ProbeReport probe_engine(const std::vector<std::string>& command, Seconds limit);

} // namespace hexarena
