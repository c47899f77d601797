#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/setting.hpp"
#include "lib/event/formats/probes.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {
namespace {

/// The purposes of the drawn values. A probe's are those of `plus`, and then those of `minus`.
constexpr std::string_view probe_purpose = "probe";
constexpr std::string_view final_purpose = "final";

/// Draws probes as the results of earlier ones come in, and then has the recommended values play
/// the starting ones. `games` are those of that final match, and the only ones that score points.
class Tuning final : public Format {
public:
    Tuning() : Format({.name = "tune", .order = GameOrder::in_step, .is_experiment = true}) {
        games = 0;
    }

    Settings settings() override {
        const Settings keys{{.key = "games",
                             .description = "Games to tune with, before the final match",
                             .value = as_whole(tuning_games_, 2, most_games_a_pairing),
                             .stored = true,
                             .required = true},
                            {.key = "parameters",
                             .description = "The numbers to tune",
                             .value = as_parameters(state_.parameters),
                             .stored = true,
                             .required = true}};
        return {{.key = "tune",
                 .description = "What a tuning varies, and for how long",
                 .value = as_object(keys).followed_by([](const ConfigNode& node) {
                     node.require("games");
                     node.require("parameters");
                 }),
                 .stored = true}};
    }

    void complete(const ConfigNode& root, std::int64_t /*players*/) override {
        root.require("tune");
        has_default_games_ = games == 0;
        set_length(tuning_games_);
    }

    void set_length(int length) override {
        tuning_games_ = length;
        games = has_default_games_ ? 2 * std::max(10, length / 10) : games;
    }

    void validate(const std::vector<EngineSpec>& engines) const override {
        if (engines.empty()) {
            Format::validate(engines);
        }
        for (const TunedParameter& parameter : state_.parameters) {
            if (with_values(engines.front(), {{parameter.name, "0"}}) == engines.front()) {
                throw UsageError(fmt::format(
                    R"({{{}}} is tuned, but is not in the "command", "setup" or "environment" of the )"
                    "first engine, {}",
                    parameter.name, in_quotes(engines.front().name)));
            }
        }
        if (games % 2 != 0) {
            throw UsageError(
                R"(the final match of a tuning counts pairs, so its "games" must be even)");
        }
    }

    Facts conditions() const override {
        std::vector<TunedParameter> parameters = state_.parameters;
        return {{"tune", json_text(as_parameters(parameters).save())}};
    }

    void require_same_structure(const Format& before, bool has_same_lineup) const override {
        require_same_lineup(has_same_lineup, "tuning");
        const auto kind_of = [](const TunedParameter& one) {
            return std::tuple(one.name, one.integer, one.log);
        };
        if (!std::ranges::equal(state_.parameters,
                                dynamic_cast<const Tuning&>(before).state_.parameters, {}, kind_of,
                                kind_of)) {
            throw UsageError("the parameters of a tuning, their order and their kinds are fixed "
                             "once it has begun; use a new database");
        }
    }

    bool fits(const Ledger& ledger) const override {
        const std::vector<TunedParameter>& parameters = state_.parameters;
        int probes = 0;
        const auto is_sound = [&](const DrawnValues& drawn) {
            const bool is_probe = drawn.purpose == probe_purpose;
            bool holds = drawn.values.size() == (is_probe ? 2 : 1) * parameters.size() &&
                         (!is_probe || drawn.number == probes++);
            for (std::size_t index = 0; holds && index < drawn.values.size(); ++index) {
                holds = std::isfinite(
                    parameters[index % parameters.size()].place_of(drawn.values[index]));
            }
            return holds;
        };
        return ledger.lineup.size() >= tuning_roles && std::ranges::all_of(ledger.drawn, is_sound);
    }

    void require_entry_allowed() const override {
        throw UsageError("games cannot be entered into a tuning, which must know their values");
    }

    void begin(const PairingTerms& terms) override {
        terms_ = terms;
        tuner_.emplace(state_.parameters);
    }

    Plan plan(const Ledger& ledger) override {
        take_in_drawn_values(ledger);
        state_.values = tuner_->learn(ledger, state_);
        Plan plan{.encounters = probing_encounters(ledger)};
        const int wanted =
            std::max(static_cast<int>(state_.probes.size()),
                     (tuning_games_ - 1) / (2 * static_cast<int>(plan.encounters.size())) + 1);
        const bool is_probing = draw_probes(ledger, wanted, plan);
        state_.has_final_match = !is_probing || state_.final_values.contains(wanted);
        if (state_.has_final_match) {
            add_final_match(ledger, wanted, plan);
        }
        return plan;
    }

    std::vector<std::string> roles() const override { return {"+", "-", " (tuned)", " (start)"}; }

    /// The two ends of the ranges are tried too, since games will reach them.
    Facts values_in_trial(std::optional<std::size_t> place) const override {
        std::vector<double> values(state_.parameters.size());
        std::ranges::transform(
            state_.parameters, values.begin(),
            place == static_cast<std::size_t>(TuningRole::plus)    ? &TunedParameter::max
            : place == static_cast<std::size_t>(TuningRole::minus) ? &TunedParameter::min
                                                                   : &TunedParameter::start);
        return named_values(state_.parameters, values);
    }

    /// A fixed opponent has the starting values.
    std::optional<Facts> values_in_game(const Ledger& ledger, Fixture fixture,
                                        PlayerId player) const override {
        const bool is_plus = player == player_as(TuningRole::plus, ledger);
        if (is_plus || player == player_as(TuningRole::minus, ledger)) {
            if (fixture.number / 2 >= std::ssize(state_.probes)) {
                return std::nullopt;
            }
            const Probe& probe = state_.probes[fixture.number / 2];
            return named_values(state_.parameters, is_plus ? probe.plus : probe.minus);
        }
        if (player != player_as(TuningRole::tuned, ledger)) {
            return values_in_trial(std::nullopt);
        }
        const auto found = state_.final_values.find(ledger.matches()[fixture.match].stage);
        return found == state_.final_values.end()
                   ? std::nullopt
                   : std::optional(named_values(state_.parameters, found->second));
    }

    /// Both sides of a probe meet a fixed opponent in the same opening.
    PlayerId opens_as(const Ledger& ledger, const Encounter& match) const override {
        return match.stage == 0 ? player_as(TuningRole::plus, ledger) : match.a;
    }

    bool scores_points(const Match& match) const override {
        return match.stage > 0 && match.is_paired();
    }

    std::optional<NoChampion>
    obstacle_to_title(const Roster& /*roster*/,
                      const std::vector<Standing>& /*standings*/) const override {
        return state_.final_pairs.total() == 0 ? std::optional(NoChampion::nobody_left)
                                               : std::nullopt;
    }

    std::string round_name(int stage) const override {
        return stage == 0 ? "Tuning" : "Final match";
    }

    /// An earlier final match had other values under the same name.
    bool is_tuning(int stage, int last_stage) const override {
        return stage <= 0 || stage != last_stage;
    }

    std::string round_in_record(int stage, int last_stage) const override {
        return std::string(is_tuning(stage, last_stage) ? tuning_round : "final");
    }

    std::vector<std::string> announcement(const std::vector<std::string>& /*lineup*/,
                                          bool is_complete) const override {
        if (is_complete) {
            return {};
        }
        return {
            fmt::format("Tuning {} in {}. The best values then play {} against the starting ones.",
                        counted(std::ssize(state_.parameters), "parameter"),
                        counted(tuning_games_, "game"), with_commas(games))};
    }

    std::string verdict_so_far() const override { return some_of(assignments(state_.best()), " "); }

    std::vector<std::string> conclusions(const EventStandings& event) const override {
        return tuning_conclusions(state_, event.is_complete());
    }

    std::vector<std::string> private_conclusions(const EventStandings& event) const override {
        return tuned_settings(
            state_, event.players[player_as(TuningRole::tuned, event.ledger)].version.identity);
    }

    std::optional<Table> own_table() const override { return tuning_table(state_); }

    void add_to_status(const EventStandings& /*event*/,
                       nlohmann::ordered_json& status) const override {
        status["tune"] = tuning_json(state_);
    }

    void add_to_page(const EventStandings& event, nlohmann::ordered_json& page) const override {
        page["tuning"] = tuning_charts(state_, event);
    }

private:
    void take_in_drawn_values(const Ledger& ledger) {
        for (std::size_t index = state_.probes.size() + state_.final_values.size();
             index < ledger.drawn.size(); ++index) {
            const auto& [purpose, number, values] = ledger.drawn[index];
            if (purpose == probe_purpose) {
                const auto middle = values.begin() + std::ssize(values) / 2;
                state_.probes.push_back({{values.begin(), middle}, {middle, values.end()}});
            } else {
                state_.final_values[number] = values;
            }
        }
    }

    /// How many games may wait for their results. That is enough to keep every processor busy, but
    /// never so large a part of the tuning that it could not learn from its own course.
    int most_games_waiting() const {
        const int at_once = std::max(terms_.games_at_once, terms_.games_in_batches);
        return std::min({at_once + at_once / 4 + 4 + state_.games / 20,
                         std::max(100, state_.games / 2), std::max(16, tuning_games_ / 10)});
    }

    /// Draws as many of the `wanted` probes as may wait, and gives the plan's encounters their
    /// lengths. Returns whether any probe is still to be drawn or played.
    bool draw_probes(const Ledger& ledger, int wanted, Plan& plan) {
        const Roster roster = ledger.roster();
        int drawn = static_cast<int>(state_.probes.size());
        int waiting = 0;
        int games_in_probe = 0;
        state_.games = 0;
        for (const Encounter& encounter : plan.encounters) {
            const auto index = ledger.find(0, encounter.a, encounter.b);
            const Match unplayed(encounter);
            const Match& match = index ? ledger.matches()[*index] : unplayed;
            state_.games += match.played();
            if (roster.is_active(match.a) && roster.is_active(*match.b)) {
                waiting += match.missing_of(2 * drawn) - static_cast<int>(match.abandoned().size());
                games_in_probe += 2;
            }
        }

        const bool can_probe = games_in_probe > 0 &&
                               roster.is_active(player_as(TuningRole::plus, ledger)) &&
                               roster.is_active(player_as(TuningRole::minus, ledger));
        for (; can_probe && drawn < wanted && waiting < most_games_waiting();
             waiting += games_in_probe) {
            const auto& [plus, minus] =
                state_.probes.emplace_back(tuner_->draw(state_, terms_.seed));
            plan.drawn.push_back({std::string(probe_purpose), drawn++, plus});
            std::ranges::copy(minus, std::back_inserter(plan.drawn.back().values));
        }
        for (Encounter& encounter : plan.encounters) {
            encounter.length = 2 * drawn;
        }
        plan.games_to_come = can_probe ? (wanted - drawn) * games_in_probe + games : 0;
        return drawn < wanted || waiting > 0;
    }

    void add_final_match(const Ledger& ledger, int stage, Plan& plan) {
        const auto [chosen, is_new] =
            state_.final_values.try_emplace(stage, best_values(state_.values));
        if (is_new) {
            plan.drawn.push_back({std::string(final_purpose), stage, chosen->second});
        }
        // A later ruling must not change the values that the final match has tested.
        for (std::size_t index = 0; index < state_.values.size(); ++index) {
            state_.values[index].best = chosen->second[index];
        }
        plan.games_to_come = 0;
        const Encounter& match =
            plan.encounters.emplace_back(Encounter{stage, player_as(TuningRole::tuned, ledger),
                                                   player_as(TuningRole::start, ledger), games});
        SequentialTest pairs({});
        for (const PlayedPair& pair : complete_pairs(ledger.as_planned(match), match.a)) {
            pairs.add(pair);
        }
        state_.final_pairs = pairs.all();
    }

    int tuning_games_ = 0;
    bool has_default_games_ = false;
    PairingTerms terms_;
    TuningState state_;
    std::optional<ProbeTuner> tuner_;
};

} // namespace

AnyFormat tuning_format() {
    return Tuning();
}

} // namespace hexarena
