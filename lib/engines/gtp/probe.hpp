#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/base/core/error.hpp"
#include "lib/engines/entry/engine_entry.hpp"
#include "lib/game/rules/cell.hpp"

namespace hexarena {

/// What `hex-tourney check` found out about a GTP engine by asking it single questions.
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

/// The engine did not answer its first commands. The message is a sentence.
class SilentEngine : public Error {
public:
    using Error::Error;
};

/// Tries an engine whose program has been located. It is restarted after each fault, and
/// `spec.start_timeout` bounds each of its answers. Its moves are tried on `board`, or else on
/// `board_for` the sizes that it accepts. Throws `UsageError` if the program cannot run, and
/// `SilentEngine` if it never answers.
ProbeReport probe_engine(const EngineSpec& spec, std::optional<BoardSize> board);

/// 11x11, unless the engine refused that and accepted others; then the largest of those.
BoardSize board_for(const ProbeReport& report);

} // namespace hexarena
