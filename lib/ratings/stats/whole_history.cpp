#include "lib/ratings/stats/whole_history.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "lib/base/core/error.hpp"
#include "lib/ratings/stats/walk_errors.hpp"

namespace hexarena {
namespace {

/// MacKay's update of a standard deviation, towards the value that makes the games most likely. The
/// usual value counts as so many observations.
double estimate_deviation(WalkPosterior::Movement movement, double usual, double observations) {
    const double squares = movement.squares * elo_per_logit * elo_per_logit;
    return std::sqrt((squares + observations * usual * usual) / (movement.freedom + observations));
}

bool are_close(const HistoryConstants& a, const HistoryConstants& b, double tolerance) {
    return std::abs(a.spread / b.spread - 1) < tolerance &&
           std::abs(a.drift / b.drift - 1) < tolerance;
}

HistoryConstants find_mode(WalkPosterior& posterior, std::optional<double> fixed_drift) {
    constexpr HistoryConstants usual;
    constexpr int most_updates = 30;
    constexpr int most_steps = 200;
    HistoryConstants constants{.drift = fixed_drift.value_or(usual.drift)};
    bool is_settled = false;
    for (int step = 0, updates = 0; step < most_steps; ++step) {
        posterior.set_prior(constants.spread, constants.drift);
        posterior.count_unplayed(is_settled);
        const double change = posterior.improve();
        if (is_settled && change < 1e-4) {
            constants.learning = elo_per_logit * posterior.values()[posterior.learning_index()];
            return constants;
        }
        if (!is_settled && change < 1) {
            const HistoryConstants before = constants;
            // The update runs low at a mode, so the usual values are also the least.
            const auto update = [](WalkPosterior::Movement movement, double least) {
                return std::max(least, estimate_deviation(movement, least, 20));
            };
            constants.spread = update(posterior.movement_of_starts(), usual.spread);
            constants.drift =
                fixed_drift ? *fixed_drift : update(posterior.movement_of_changes(), usual.drift);
            is_settled = ++updates == most_updates || are_close(constants, before, 0.005);
        }
    }
    throw Error("the ratings over time did not converge");
}

/// How much the strength of each player's opponents can say about the player's own. It grows with
/// the number of different opponents.
std::vector<double> weights_of_company(int players, std::span<const TimedGame> games) {
    constexpr double opponents_for_half = 40;
    std::vector<std::pair<int, int>> pairings;
    pairings.reserve(games.size());
    for (const TimedGame& game : games) {
        pairings.emplace_back(std::minmax(game.first, game.second));
    }
    std::ranges::sort(pairings);
    pairings.erase(std::ranges::unique(pairings).begin(), pairings.end());
    std::vector<double> weights(players);
    for (const auto& [a, b] : pairings) {
        ++weights[a];
        ++weights[b];
    }
    for (double& weight : weights) {
        weight /= weight + opponents_for_half;
    }
    return weights;
}

/// Moves the posterior from its mode, at `constants`, to the mean that the intervals are centred
/// on. The numbers come from the simulations in tests/ratings/stats/whole_history_test.cpp.
void find_mean(WalkPosterior& posterior, std::span<const double> company_weights,
               HistoryConstants constants, std::optional<double> fixed_drift) {
    constexpr HistoryConstants wide{.spread = 250, .drift = 70};
    constexpr int most_steps = 40;
    constexpr double settled_change = 0.15;
    posterior.count_unplayed(false);
    constants.spread = std::max(constants.spread, wide.spread);
    // Where the mode already shows the drift well, starting near it saves half of the steps.
    const double seen_drift = estimate_deviation(posterior.movement_of_changes(), wide.drift, 30);
    constants.drift = fixed_drift.value_or(std::max(constants.drift, seen_drift));
    for (int step = 0; step < most_steps; ++step) {
        posterior.allow_for_uncertainty();
        posterior.allow_for_company(company_weights);
        posterior.set_prior(constants.spread, constants.drift);
        const double change = posterior.improve();
        const HistoryConstants before = constants;
        constants.spread = std::max(
            wide.spread, estimate_deviation(posterior.movement_of_starts(), wide.spread, 2));
        constants.drift = fixed_drift.value_or(
            estimate_deviation(posterior.movement_of_changes(), wide.drift, 2));
        if (change < settled_change && are_close(constants, before, 0.01)) {
            break;
        }
    }
    // The constants are uncertain too, and values that are too low cost the most coverage.
    const double doubt_of_drift = 1.5 / std::sqrt(1 + posterior.movement_of_changes().freedom);
    posterior.set_prior(
        1.17 * constants.spread,
        fixed_drift.value_or((1 + std::min(0.2, doubt_of_drift)) * constants.drift));
    posterior.count_unplayed(true);
    for (int step = 0; step < most_steps && posterior.improve() >= settled_change; ++step) {
        posterior.allow_for_uncertainty();
    }
}

Estimate advantage_in(const WalkPosterior& posterior, const Fit& fit) {
    const std::size_t index = posterior.advantage_index();
    WalkVector unit(posterior.size());
    unit[index] = 1;
    const double variance = !fit.advantage_fitted             ? 0
                            : fit.errors == ErrorMethod::none ? NAN
                                                              : posterior.solve(unit, 1e-4)[index];
    return {elo_per_logit * posterior.values()[index], elo_per_logit * std::sqrt(variance)};
}

ErrorMethod walk_error_method(ErrorMethod asked, int players, std::size_t games) {
    constexpr std::size_t most_exact_work = 2'000'000;
    if (asked != ErrorMethod::automatic) {
        return asked;
    }
    return players * games <= most_exact_work ? ErrorMethod::exact : ErrorMethod::sampled;
}

} // namespace

WholeHistory fit_whole_history(int players, std::span<const TimedGame> games,
                               const FitOptions& options, std::optional<double> drift) {
    check_fit_options(options);
    if (games.empty()) {
        return {};
    }
    Tally tally{players};
    for (const TimedGame& game : games) {
        tally.add_game(game.first, game.second, game.first_score, game.has_seats);
    }
    const Connectivity connectivity = find_connectivity(tally);
    Fit fit{.groups = connectivity.groups,
            .advantage_fitted = !options.advantage && reveals_advantage(tally),
            .errors = walk_error_method(options.errors, players, games.size()),
            .variable = std::vector<int>(players)};
    std::iota(fit.variable.begin(), fit.variable.end(), 0);
    tally = {};

    WalkPosterior posterior(players, games,
                            fit.advantage_fitted ? std::nullopt
                                                 : std::optional(options.advantage.value_or(0)));
    const Baseline level(posterior, connectivity, options.anchors);
    const Baseline mean(posterior, connectivity, {});
    const Baseline& baseline = options.pool_errors ? mean : level;
    WholeHistory history{.constants = find_mode(posterior, drift)};
    fit.advantage = advantage_in(posterior, fit);
    const WalkVector ratings = level.relative_ratings(posterior.values());
    WalkVector offsets = baseline.relative_ratings(posterior.values());
    if (fit.errors != ErrorMethod::none) {
        find_mean(posterior, weights_of_company(players, games), history.constants, drift);
    }
    std::ranges::transform(baseline.relative_ratings(posterior.values()), offsets, offsets.begin(),
                           std::minus());
    WalkErrors errors = estimate_walk_errors(posterior, baseline, fit.errors);
    fit.covariance = std::move(errors.of_last);

    fit.offsets.emplace_back();
    for (int player = 0; player < players; ++player) {
        std::vector<MonthlyRating>& months = history.months.emplace_back();
        for (auto at = posterior.first_of(player); at <= posterior.last_of(player); ++at) {
            const double elo = elo_per_logit * ratings[at] + level.anchor_of(player).elo;
            const double error = elo_per_logit * std::sqrt(std::abs(errors.variances[at]));
            Estimate rating = Estimate::open(elo, std::hypot(error, baseline.anchor_of(player).se));
            rating.cover(elo + elo_per_logit * offsets[at]);
            months.push_back({posterior.month_of(at), rating, posterior.games_until(at)});
        }
        fit.ratings.push_back({months.back().rating, connectivity.group[player]});
        fit.offsets.back().push_back(offsets[posterior.last_of(player)]);
    }
    history.fit = std::move(fit);
    return history;
}

} // namespace hexarena
