#pragma once

// The probes of a tuning. The engine takes part as four players, which differ only in their values.
// Stage 0 is the tuning, in which pair number N of every match plays probe number N. The final
// match has the number of probes as its stage, so that a longer tuning gets a final match of its
// own.

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/event/formats/tuned_parameter.hpp"
#include "lib/event/schedule/event_standings.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/ratings/stats/tuner.hpp"

namespace hexarena {

/// The first places of a tuning's line-up. Any further players are fixed opponents.
enum class TuningRole : std::uint8_t { plus, minus, tuned, start };
inline constexpr std::size_t tuning_roles = 4;

inline PlayerId player_as(TuningRole role, const Ledger& ledger) {
    return ledger.lineup.at(static_cast<std::size_t>(role));
}

/// A tuning's parameters, and what it has tried and found. All values are in their own units.
struct TuningState {
    std::vector<TunedParameter> parameters;
    std::vector<Probe> probes;
    std::map<int, std::vector<double>> final_values; ///< Those of each final match, by its stage.
    std::vector<TunedValue> values;                  ///< The recommendation for each parameter.
    int games = 0;                                   ///< Played before the final match.
    bool has_final_match = false;
    PairCounts final_pairs; ///< From the side of the tuned values. Copies count once.

    Facts best() const { return named_values(parameters, best_values(values)); }
};

/// The matches of stage 0, without their lengths. With fixed opponents they come in twos, first
/// that of `plus` and then that of `minus`.
std::vector<Encounter> probing_encounters(const Ledger& ledger);

/// Learns from the probes as their results come in, and draws new ones.
class ProbeTuner {
public:
    explicit ProbeTuner(const std::vector<TunedParameter>& parameters);

    /// Takes in the results that are new since the last call, and returns the recommendation.
    std::vector<TunedValue> learn(const Ledger& ledger, const TuningState& state);

    /// The probe that follows those of `state`.
    Probe draw(const TuningState& state, std::uint64_t seed) const;

private:
    Tuner tuner_;
    std::vector<bool> is_counted_; ///< For each probe.
    std::size_t first_uncounted_ = 0;
};

/// How the recommended values changed, at up to `points` moments. Each has the number of games and
/// the values; the first is the start.
std::vector<std::pair<int, std::vector<double>>>
tuning_path(const Ledger& ledger, const TuningState& state, std::size_t points);

// What a tuning has found, in words, tables and JSON.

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
