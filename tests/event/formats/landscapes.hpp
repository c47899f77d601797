#pragma once

// Simulated tunings, in which the strength of any values is known.

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"
#include "lib/event/formats/probes.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "tests/event/formats/simulation.hpp"

namespace hexarena::test {

using Values = std::vector<double>;

/// The Elo that some values lose against the best ones.
using Regret = std::function<double(const Values&)>;

inline Regret bowl(const Values& top, const Values& weights) {
    return [=](const Values& x) {
        double sum = 0;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            sum += weights[i] * (x[i] - top[i]) * (x[i] - top[i]);
        }
        return sum;
    };
}

/// Steeper on one side, and with each parameter tied to the next.
inline Regret skew(const Values& top, const Values& weights, double bend = 3) {
    return [=](const Values& x) {
        double sum = 0;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const std::size_t next = (i + 1) % weights.size();
            const double v = bend * (x[i] - top[i] - (x[next] - top[next]) / 2);
            sum += 2 / (bend * bend) * weights[i] * (std::exp(v) - 1 - v);
        }
        return sum;
    };
}

struct Landscape {
    std::string name;
    std::size_t parameters = 0;
    Regret regret;
};

/// bowl2, bowl8, skew2 and skew8.
inline std::vector<Landscape> standard_landscapes() {
    const Values top{0.8, 0.3, 0.65, 0.25, 0.7, 0.4, 0.2, 0.6};
    const Values two{900, 300};
    const Values eight{600, 400, 400, 200, 200, 100, 100, 50};
    return {{"bowl2", 2, bowl(top, two)},
            {"bowl8", 8, bowl(top, eight)},
            {"skew2", 2, skew(top, two)},
            {"skew8", 8, skew(top, eight)}};
}

/// A tuning whose final match has 20 games.
struct SimulatedTuning {
    std::string parameters; ///< The items of that list of a tournament file.
    int games = 0;
    PairingTerms terms;

    Schedule schedule(Ledger ledger) const {
        return {std::move(ledger),
                format_named("tune", 20,
                             fmt::format(R"("tune": {{"games": {}, "parameters": [{}]}})", games,
                                         parameters)),
                terms};
    }
};

/// Parameters from 0 to 1 that start in the middle.
inline SimulatedTuning tuning_format(std::size_t parameters, int games, std::uint64_t seed = 1) {
    SimulatedTuning tuning{.games = games, .terms = {seed}};
    for (std::size_t index = 0; index < parameters; ++index) {
        tuning.parameters +=
            fmt::format(R"({}{{"name": "p{}", "min": 0, "max": 1}})", index > 0 ? "," : "", index);
    }
    return tuning;
}

/// The key `tune` of the status.
inline nlohmann::ordered_json findings_of(const Schedule& schedule) {
    nlohmann::ordered_json status;
    schedule.format()->add_to_status({}, status);
    return status.at("tune");
}

inline Values best_in(const nlohmann::ordered_json& findings) {
    return {findings.at("best").begin(), findings.at("best").end()};
}

/// Plays up to `most` games, with `format.terms.games_at_once` of them out at a time, which end in
/// random order. A fixed opponent is as strong as the starting values.
inline void play_tuning(Schedule& schedule, const SimulatedTuning& format, const Regret& regret,
                        int most = 1'000'000) {
    Random random(derive_seed(format.terms.seed, schedule.games_played()));
    std::vector<Fixture> out;
    for (int played = 0; played < most; ++played) {
        while (std::ssize(out) < format.terms.games_at_once) {
            auto next = schedule.next();
            if (!next) {
                schedule.replan();
                next = schedule.next();
            }
            if (!next) {
                break;
            }
            out.push_back(*next);
        }
        if (out.empty()) {
            break;
        }
        std::swap(out[random.below(out.size())], out.back());
        const Fixture game = out.back();
        out.pop_back();
        const Ledger& ledger = schedule.ledger();
        const auto regret_of = [&](Seat seat) {
            const PlayerId player = ledger.matches()[game.match].player_in(seat, game.number);
            const Facts named = schedule.format()->values_in_game(ledger, game, player).value();
            Values values(named.size());
            std::ranges::transform(named, values.begin(), [](const auto& one) {
                return parse_number<double>(one.second).value();
            });
            return regret(values);
        };
        const double chance = expected_score(regret_of(Seat::second) - regret_of(Seat::first));
        schedule.record(game, random.unit() < chance ? Seat::first : Seat::second);
    }
    schedule.replan();
}

inline nlohmann::ordered_json tune(const SimulatedTuning& format, const Regret& regret,
                                   int opponents = 0) {
    Schedule schedule = format.schedule(with_players(static_cast<int>(tuning_roles) + opponents));
    play_tuning(schedule, format, regret);
    return findings_of(schedule);
}

inline double mean_regret(const Landscape& landscape, int games, int at_once, int seeds,
                          int opponents = 0) {
    double sum = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        SimulatedTuning format = tuning_format(landscape.parameters, games, seed);
        format.terms.games_at_once = at_once;
        sum += landscape.regret(best_in(tune(format, landscape.regret, opponents)));
    }
    return sum / seeds;
}

} // namespace hexarena::test
