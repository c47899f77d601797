#pragma once

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// Makes a tuning's configuration ready to be played: its first engine becomes one player for each
/// `TuningRole`, and its final match gets a length. Any other configuration is returned as it is.
/// Throws `UsageError` if an opponent has the name of one of those players.
TournamentConfig with_tuning_players(TournamentConfig config);

} // namespace hexarena
