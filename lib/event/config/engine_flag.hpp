#pragma once

// The flag --engine of `hex-tourney run`.

#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// Applies flags of the form `NAME=COMMAND` or `COMMAND`. One that names an engine of `config`
/// replaces that engine's command, and the others add an engine. Throws `UsageError`.
void apply_engine_flags(const std::vector<std::string>& flags, TournamentConfig& config);

} // namespace hexarena
