#pragma once

// What a tuning has found, in words, tables and JSON.

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"
#include "lib/base/settings/placeholders.hpp"
#include "lib/event/formats/probes.hpp"
#include "lib/event/schedule/event_standings.hpp"

namespace hexarena {

/// Each parameter's best value, beside its start and its range.
Table tuning_table(const TuningState& state);

/// A warning on each parameter that hardly matters, or sits at an end of its range; then the best
/// values, and the result of the final match.
std::vector<std::string> tuning_conclusions(const TuningState& state, bool is_complete);

/// Those of an engine's settings that have parameters, with the best values in their places.
std::vector<std::string> tuned_settings(const TuningState& state, const Facts& identity);

/// The key `tune` of the status, and the key `tuning` of the page's data.
nlohmann::ordered_json tuning_json(const TuningState& state);
nlohmann::ordered_json tuning_charts(const TuningState& state, const EventStandings& event);

} // namespace hexarena
