#include "lib/event/schedule/tuning.hpp"

#include <algorithm>
#include <utility>

#include "lib/base/core/random.hpp"
#include "lib/event/schedule/sprt_pairing.hpp"

namespace hexarena {
namespace {

/// The matches of stage 0, without their lengths. With fixed opponents they come in twos, first
/// that of `plus` and then that of `minus`.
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

std::vector<double> places_of(const TuneSettings& settings, const std::vector<double>& values) {
    std::vector<double> places(values.size());
    std::ranges::transform(settings.parameters, values, places.begin(), &TunedParameter::place_of);
    return places;
}

Tuner starting_tuner(const TuneSettings& settings) {
    return Tuner(places_of(settings, starting_values(settings.parameters)));
}

std::vector<TunedValue> recommended_values(const Tuner& tuner, const TuneSettings& settings) {
    std::vector<TunedValue> values = tuner.recommend();
    for (std::size_t index = 0; index < values.size(); ++index) {
        const TunedParameter& parameter = settings.parameters[index];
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
    ProbeResults(const Ledger& ledger, const TuneSettings& settings)
        : ledger_(ledger), settings_(settings), roster_(ledger.roster()) {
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
            const auto& [plus, minus] = ledger_.probes[probe];
            tuner.add(probe, {places_of(settings_, plus), places_of(settings_, minus)}, *lead);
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

    const Ledger& ledger_;
    const TuneSettings& settings_;
    Roster roster_;
    std::vector<const Match*> matches_;
};

/// How many games may wait for their results. That is enough to keep every processor busy, but
/// never so large a part of the tuning that it could not learn from its own course.
int most_games_waiting(const FormatSettings& settings, int games_played) {
    const int busy = settings.least_batch + settings.least_batch / 4 + 4;
    return std::min({busy + games_played / 20, std::max(100, games_played / 2),
                     std::max(16, settings.tune.games / 10)});
}

PairCounts final_pairs(const Ledger& ledger, const Encounter& final_match) {
    SequentialTest pairs({});
    for (const PlayedPair& pair : complete_pairs(ledger.as_planned(final_match), final_match.a)) {
        pairs.add(pair);
    }
    return pairs.all();
}

} // namespace

std::optional<TuningRole> role_of(PlayerId player, const Ledger& ledger) {
    const auto place = std::ranges::find(ledger.lineup, player) - ledger.lineup.begin();
    return std::cmp_less(place, tuning_roles) ? std::optional(static_cast<TuningRole>(place))
                                              : std::nullopt;
}

std::optional<std::vector<double>> values_in_game(const Ledger& ledger,
                                                  const TuneSettings& settings, Fixture fixture,
                                                  PlayerId player) {
    const TuningRole role = role_of(player, ledger).value_or(TuningRole::start);
    if (role == TuningRole::start) {
        return starting_values(settings.parameters);
    }
    if (role == TuningRole::tuned) {
        const auto found = ledger.tuned_values.find(ledger.matches()[fixture.match].stage);
        return found == ledger.tuned_values.end() ? std::nullopt : std::optional(found->second);
    }
    if (fixture.number / 2 >= std::ssize(ledger.probes)) {
        return std::nullopt;
    }
    const Probe& probe = ledger.probes[fixture.number / 2];
    return role == TuningRole::plus ? probe.plus : probe.minus;
}

TuningPairing::TuningPairing(const FormatSettings& settings)
    : settings_(settings), tuner_(starting_tuner(settings.tune)) {}

Plan TuningPairing::plan(const Ledger& ledger) {
    count_new_results(ledger);
    const Roster roster = ledger.roster();
    Plan plan{.encounters = probing_encounters(ledger)};
    TuningState& state = plan.tuning.emplace();
    state.values = recommended_values(tuner_, settings_.tune);

    const int known = static_cast<int>(ledger.probes.size());
    int waiting = 0;
    int games_in_probe = 0;
    for (const Encounter& encounter : plan.encounters) {
        const auto index = ledger.find(0, encounter.a, encounter.b);
        const Match unplayed(encounter);
        const Match& match = index ? ledger.matches()[*index] : unplayed;
        state.games += match.played();
        if (roster.is_active(match.a) && roster.is_active(*match.b)) {
            waiting += match.missing_of(2 * known) - static_cast<int>(match.abandoned().size());
            games_in_probe += 2;
        }
    }
    const int games_in_full_probe = 2 * static_cast<int>(plan.encounters.size());
    const int wanted = std::max(known, (settings_.tune.games - 1) / games_in_full_probe + 1);
    const bool can_probe = games_in_probe > 0 &&
                           roster.is_active(player_as(TuningRole::plus, ledger)) &&
                           roster.is_active(player_as(TuningRole::minus, ledger));
    int drawn = known;
    for (; can_probe && drawn < wanted && waiting < most_games_waiting(settings_, state.games);
         waiting += games_in_probe) {
        state.new_probes.push_back(draw_probe(drawn++));
    }
    for (Encounter& encounter : plan.encounters) {
        encounter.length = 2 * drawn;
    }

    const auto chosen = ledger.tuned_values.find(wanted);
    if (chosen == ledger.tuned_values.end() && (drawn < wanted || waiting > 0)) {
        plan.games_to_come = can_probe ? (wanted - drawn) * games_in_probe + settings_.games : 0;
        return plan;
    }
    if (chosen != ledger.tuned_values.end()) {
        // A later ruling must not change the values that the final match has tested.
        for (std::size_t index = 0; index < state.values.size(); ++index) {
            state.values[index].best = chosen->second[index];
        }
    }
    plan.encounters.push_back({.stage = wanted,
                               .a = player_as(TuningRole::tuned, ledger),
                               .b = player_as(TuningRole::start, ledger),
                               .length = settings_.games});
    state.final_stage = wanted;
    state.final_pairs = final_pairs(ledger, plan.encounters.back());
    return plan;
}

void TuningPairing::count_new_results(const Ledger& ledger) {
    const ProbeResults results(ledger, settings_.tune);
    is_counted_.resize(ledger.probes.size());
    for (std::size_t probe = first_uncounted_; probe < is_counted_.size(); ++probe) {
        if (!is_counted_[probe] && results.is_complete(probe)) {
            is_counted_[probe] = results.add_to(tuner_, probe);
        }
        first_uncounted_ += probe == first_uncounted_ && is_counted_[probe] ? 1 : 0;
    }
}

/// Whole numbers are rounded at random, so that even neighbouring ones get compared.
Probe TuningPairing::draw_probe(std::size_t number) const {
    Random random(derive_seed(derive_seed(settings_.tune.seed, "probe"), number));
    Probe probe = tuner_.draw(random);
    for (std::size_t index = 0; index < probe.plus.size(); ++index) {
        const TunedParameter& parameter = settings_.tune.parameters[index];
        const double rounding = random.unit();
        probe.plus[index] = parameter.value_at(probe.plus[index], rounding);
        probe.minus[index] = parameter.value_at(probe.minus[index], rounding);
    }
    return probe;
}

std::vector<std::pair<int, std::vector<double>>>
tuning_path(const Ledger& ledger, const TuneSettings& settings, std::size_t points) {
    const ProbeResults results(ledger, settings);
    std::vector<std::size_t> complete;
    for (std::size_t probe = 0; probe < ledger.probes.size(); ++probe) {
        if (results.is_complete(probe)) {
            complete.push_back(probe);
        }
    }
    const std::size_t games_in_probe = 2 * probing_encounters(ledger).size();
    const std::size_t stride = complete.size() / (points - 1) + 1;
    Tuner tuner = starting_tuner(settings);
    std::vector path{std::pair(0, starting_values(settings.parameters))};
    for (std::size_t count = 1; count <= complete.size(); ++count) {
        results.add_to(tuner, complete[count - 1]);
        if ((complete.size() - count) % stride == 0) {
            path.emplace_back(count * games_in_probe,
                              best_values(recommended_values(tuner, settings)));
        }
    }
    return path;
}

} // namespace hexarena
