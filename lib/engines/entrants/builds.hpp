#pragma once

#include <set>

#include "lib/base/os/interrupts.hpp"
#include "lib/event/config/tournament_config.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// Runs the `build` command of each engine, under that engine's limits, `concurrency` at a time. A
/// failure becomes that engine's `failure`. One that has played in `state` is not built again,
/// since that might change its program, unless it is among the `changed`. Those that are
/// `left_alone` are never built. Sets each engine's `built_files`. Throws `Cancelled` on a request
/// to stop.
void build_engines(TournamentConfig& config, const TournamentState& state,
                   const std::set<PlayerId>& changed, const std::set<PlayerId>& left_alone,
                   const NoticeSink& notify, const StopRequest& stop_request);

} // namespace hexarena
