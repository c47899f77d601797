#include "lib/event/formats/probes.hpp"

#include <algorithm>

namespace hexarena {
namespace {

std::vector<double> places_of(const std::vector<TunedParameter>& parameters,
                              const std::vector<double>& values) {
    std::vector<double> places(values.size());
    std::ranges::transform(parameters, values, places.begin(), &TunedParameter::place_of);
    return places;
}

Tuner starting_tuner(const std::vector<TunedParameter>& parameters) {
    return Tuner(places_of(parameters, starting_values(parameters)));
}

std::vector<TunedValue> recommended_values(const Tuner& tuner,
                                           const std::vector<TunedParameter>& parameters) {
    std::vector<TunedValue> values = tuner.recommend();
    for (std::size_t index = 0; index < values.size(); ++index) {
        const TunedParameter& parameter = parameters[index];
        TunedValue& value = values[index];
        value.best = parameter.value_at(value.best);
        if (parameter.integer) {
            const bool is_switch = parameter.max - parameter.min == 1;
            const bool is_end = value.best == parameter.min || value.best == parameter.max;
            value.is_at_end = !is_switch && (value.is_at_end || is_end);
        }
    }
    return values;
}

/// Reads the results of probes from the matches of stage 0.
class ProbeResults {
public:
    ProbeResults(const Ledger& ledger, const TuningState& state)
        : state_(state), roster_(ledger.roster()) {
        for (const Encounter& encounter : probing_encounters(ledger)) {
            if (const auto index = ledger.find(0, encounter.a, encounter.b)) {
                matches_.push_back(&ledger.matches()[*index]);
            }
        }
    }

    /// Whether no game of the probe is left to wait for.
    bool is_complete(std::size_t probe) const {
        const auto is_awaited = [&](const Match* match, int game) {
            return match->score(game) == GameScore::unplayed && roster_.is_active(*match->b) &&
                   !match->abandoned().contains(game);
        };
        const int game = 2 * static_cast<int>(probe);
        return !matches_.empty() && std::ranges::none_of(matches_, [&](const Match* match) {
            return is_awaited(match, game) || is_awaited(match, game + 1);
        });
    }

    /// Returns whether the probe has a result.
    bool add_to(Tuner& tuner, std::size_t probe) const {
        const auto lead = lead_of_plus(probe);
        if (lead) {
            const auto& [plus, minus] = state_.probes[probe];
            tuner.add(probe,
                      {places_of(state_.parameters, plus), places_of(state_.parameters, minus)},
                      *lead);
        }
        return lead.has_value();
    }

private:
    /// The wins less the losses of the match's `a` in a whole pair.
    std::optional<int> lead_in_pair(const Match& match, std::size_t probe) const {
        int lead = 0;
        for (const int game : {2 * static_cast<int>(probe), 2 * static_cast<int>(probe) + 1}) {
            const GameScore score = match.score(game);
            if (score == GameScore::unplayed || roster_.is_annulled(*match.b)) {
                return std::nullopt;
            }
            lead += score == GameScore::a_won ? 1 : score == GameScore::b_won ? -1 : 0;
        }
        return lead;
    }

    std::optional<double> lead_of_plus(std::size_t probe) const {
        if (matches_.size() == 1) {
            return lead_in_pair(*matches_.front(), probe);
        }
        double sum = 0;
        int opponents = 0;
        for (std::size_t index = 0; index + 1 < matches_.size(); index += 2) {
            const auto of_plus = lead_in_pair(*matches_[index], probe);
            const auto of_minus = lead_in_pair(*matches_[index + 1], probe);
            if (of_plus && of_minus) {
                sum += *of_plus - *of_minus;
                ++opponents;
            }
        }
        return opponents > 0 ? std::optional(sum / opponents) : std::nullopt;
    }

    const TuningState& state_;
    Roster roster_;
    std::vector<const Match*> matches_;
};

} // namespace

std::vector<Encounter> probing_encounters(const Ledger& ledger) {
    const PlayerId plus = player_as(TuningRole::plus, ledger);
    const PlayerId minus = player_as(TuningRole::minus, ledger);
    if (ledger.lineup.size() <= tuning_roles) {
        return {{.a = plus, .b = minus}};
    }
    std::vector<Encounter> encounters;
    for (std::size_t place = tuning_roles; place < ledger.lineup.size(); ++place) {
        encounters.push_back({.a = plus, .b = ledger.lineup[place]});
        encounters.push_back({.a = minus, .b = ledger.lineup[place]});
    }
    return encounters;
}

ProbeTuner::ProbeTuner(const std::vector<TunedParameter>& parameters)
    : tuner_(starting_tuner(parameters)) {}

std::vector<TunedValue> ProbeTuner::learn(const Ledger& ledger, const TuningState& state) {
    const ProbeResults results(ledger, state);
    is_counted_.resize(state.probes.size());
    for (std::size_t probe = first_uncounted_; probe < is_counted_.size(); ++probe) {
        if (!is_counted_[probe] && results.is_complete(probe)) {
            is_counted_[probe] = results.add_to(tuner_, probe);
        }
        first_uncounted_ += probe == first_uncounted_ && is_counted_[probe] ? 1 : 0;
    }
    return recommended_values(tuner_, state.parameters);
}

/// Whole numbers are rounded at random, so that even neighbouring ones get compared.
Probe ProbeTuner::draw(const TuningState& state, std::uint64_t seed) const {
    Random random(derive_seed(derive_seed(seed, "probe"), state.probes.size()));
    Probe probe = tuner_.draw(random);
    for (std::size_t index = 0; index < probe.plus.size(); ++index) {
        const TunedParameter& parameter = state.parameters[index];
        const double rounding = random.unit();
        probe.plus[index] = parameter.value_at(probe.plus[index], rounding);
        probe.minus[index] = parameter.value_at(probe.minus[index], rounding);
    }
    return probe;
}

std::vector<std::pair<int, std::vector<double>>>
tuning_path(const Ledger& ledger, const TuningState& state, std::size_t points) {
    const ProbeResults results(ledger, state);
    std::vector<std::size_t> complete;
    for (std::size_t probe = 0; probe < state.probes.size(); ++probe) {
        if (results.is_complete(probe)) {
            complete.push_back(probe);
        }
    }
    const std::size_t games_in_probe = 2 * probing_encounters(ledger).size();
    const std::size_t stride = complete.size() / (points - 1) + 1;
    Tuner tuner = starting_tuner(state.parameters);
    std::vector path{std::pair(0, starting_values(state.parameters))};
    for (std::size_t count = 1; count <= complete.size(); ++count) {
        results.add_to(tuner, complete[count - 1]);
        if ((complete.size() - count) % stride == 0) {
            path.emplace_back(count * games_in_probe,
                              best_values(recommended_values(tuner, state.parameters)));
        }
    }
    return path;
}

} // namespace hexarena
