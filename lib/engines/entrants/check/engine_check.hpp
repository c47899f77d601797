#pragma once

// `hex-tourney check`: trial games against a random opponent, for one engine or for a field.

#include <functional>
#include <string>
#include <vector>

#include "lib/base/messages/diagnostic.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/engines/entrants/check/examinee.hpp"
#include "lib/event/config/opening_book.hpp"

namespace hexarena {

/// Plays games in both seats, with and without a swap, under the first seat's part of `terms`, and
/// then tries the remedies that might suit its faults. The engine's program must have been located.
/// Throws `Cancelled`, and `Error` if the machine is at fault.
EngineCheck check_by_playing(const EngineSpec& spec, const GameTerms& terms,
                             const CheckSetting& setting);

/// How the engines of a tournament are checked. The functions are called by one thread at a time.
struct FieldSetting {
    bool is_quick = false;
    NoticeSink notify; ///< Is told of builds.
    std::function<void(const std::string& entrant, const CheckEvent&)> on_event;
    /// `done` counts this one.
    std::function<void(const EngineCheck&, std::size_t done, std::size_t total)> on_verdict;
    StopRequest stop_request;
};

/// Builds and checks every engine of a tournament under its rules and limits, as many at a time as
/// `concurrency` and `max_engines` allow, and returns the checks in the order of the players. The
/// engines share the processors as in a run. Throws `Cancelled` on a request to stop.
std::vector<EngineCheck> check_entrants(TournamentConfig config, const OpeningBook& openings,
                                        const FieldSetting& setting);

/// Leaves only the players that have one of these names, which may be shell patterns. Throws
/// `UsageError` for one that matches nobody.
void keep_only_entrants(TournamentConfig& config, const std::vector<std::string>& names);

} // namespace hexarena
