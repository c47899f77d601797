#pragma once

#include "lib/hex/board_size.hpp"
#include "lib/values/engine_entry.hpp"

namespace hexarena {

/// What trying an engine showed.
struct ProbeReport {
    std::string program;
    EngineGreeting greeting;
    std::string dialect;
    Seconds start_time{};
    std::vector<BoardSize> sizes; ///< Those accepted, of the ones tried.
    std::vector<BoardSize> refused_sizes;
    std::optional<bool> swaps;      ///< After a centre opening; nothing if it could not be tried.
    std::optional<bool> faces_swap; ///< Whether it went on with a legal move after one.
    std::vector<std::string> clock_commands; ///< As it is told a clock of 60+1.
    std::vector<std::string> faults;         ///< What would lose it games.
    std::vector<std::string> remarks;        ///< Departures from GTP that Hexarena puts up with.
};

/// Tries an engine's command, given as words or as one line. It is restarted after each fault, and
/// `limit` bounds its start and each of its answers. Throws `UsageError` if there is no such
/// program, and `Error` if it never answers.
ProbeReport probe_engine(const std::vector<std::string>& command, Seconds limit);

} // namespace hexarena
