#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {

/// A player's place on the reference scale.
struct Measurement {
    std::string name;
    /// Its interval includes the rungs' own error.
    Estimate rating;
    /// Only one end of the interval holds if it is clearly above the top rung, or won or lost every
    /// game.
    Bound bound = Bound::none;
    BoardSize board;
    int games = 0;
    int faults = 0; ///< The games that it lost by a fault.
    /// False if its protocol cannot play under the scale's rules, so that it had other openings.
    bool has_scale_rules = true;
    std::string clock; ///< Empty for none.
};

/// Reads the result of a tournament of `make_measurement`, whose configuration is `config`. Throws
/// `Error` if games are left unplayed.
Measurement measurement_of(const TournamentStatus& status, const TournamentConfig& config);

/// The line to cite.
std::string citation(const Measurement& measurement);

nlohmann::ordered_json measurement_json(const Measurement& measurement);

} // namespace hexarena
