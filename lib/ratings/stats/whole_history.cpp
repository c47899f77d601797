#include "lib/ratings/stats/whole_history.hpp"

#include <algorithm>
#include <numeric>

#include "lib/base/core/error.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/walk_posterior.hpp"

namespace hexarena {
namespace {

using WalkVector = WalkPosterior::Vector;

/// MacKay's update of a standard deviation, towards the value that makes the games most likely. The
/// usual value counts as 20 observations. It is also the least, because the update runs low where
/// players have few games, and too low a value makes margins too narrow.
double estimate_deviation(WalkPosterior::Movement movement, double usual) {
    constexpr double observations = 20;
    const double squares = movement.squares * elo_per_logit * elo_per_logit;
    return std::max(usual, std::sqrt((squares + observations * usual * usual) /
                                     (movement.freedom + observations)));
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
            constants.spread = estimate_deviation(posterior.movement_of_starts(), usual.spread);
            constants.drift =
                fixed_drift ? *fixed_drift
                            : estimate_deviation(posterior.movement_of_changes(), usual.drift);
            is_settled = ++updates == most_updates ||
                         (std::abs(constants.spread / before.spread - 1) < 0.005 &&
                          std::abs(constants.drift / before.drift - 1) < 0.005);
        }
    }
    throw Error("the ratings over time did not converge");
}

/// What each group's ratings are measured from: the mean of its last ratings, or its anchor's.
class Baseline {
public:
    Baseline(const WalkPosterior& posterior, const Connectivity& connectivity,
             std::span<const Anchor> anchors)
        : posterior_(posterior), group_(connectivity.group), shares_(group_.size()),
          anchors_(connectivity.groups) {
        for (const Anchor& anchor : anchors) {
            if (std::exchange(anchors_[group_[anchor.player]], &anchor) != nullptr) {
                throw UsageError("--model history takes one --anchor for each group of players");
            }
        }
        std::vector<int> sizes(connectivity.groups);
        for (const int group : group_) {
            ++sizes[group];
        }
        for (int player = 0; player < posterior.players(); ++player) {
            const Anchor* anchor = anchors_[group_[player]];
            shares_[player] = anchor == nullptr          ? 1.0 / sizes[group_[player]]
                              : anchor->player == player ? 1
                                                         : 0;
        }
    }

    /// The weight of a player's last rating in the baseline.
    double share_of(int player) const { return shares_[player]; }

    Estimate anchor_of(int player) const {
        const Anchor* anchor = anchors_[group_[player]];
        return anchor != nullptr ? anchor->rating : Estimate{};
    }

    /// The ratings at all variables of walks, less their baselines.
    WalkVector relative_ratings(const WalkVector& values) const {
        std::vector<double> levels(anchors_.size());
        for (int player = 0; player < posterior_.players(); ++player) {
            levels[group_[player]] +=
                shares_[player] * posterior_.rating_in(values, posterior_.last_of(player));
        }
        WalkVector ratings(posterior_.advantage_index());
        for (int player = 0; player < posterior_.players(); ++player) {
            for (auto at = posterior_.first_of(player); at <= posterior_.last_of(player); ++at) {
                ratings[at] = posterior_.rating_in(values, at) - levels[group_[player]];
            }
        }
        return ratings;
    }

    /// The weights of the variables in a player's last relative rating.
    WalkVector weights_for(int player) const {
        WalkVector weights(posterior_.size());
        for (int other = 0; other < posterior_.players(); ++other) {
            const double weight =
                (other == player ? 1 : 0) - (group_[other] == group_[player] ? shares_[other] : 0);
            weights[posterior_.last_of(other)] = weight;
            weights.back() += weight * posterior_.experience_of(posterior_.last_of(other));
        }
        return weights;
    }

private:
    const WalkPosterior& posterior_;
    const std::vector<int>& group_;
    std::vector<double> shares_;
    std::vector<const Anchor*> anchors_;
};

struct WalkErrors {
    WalkVector variances; ///< Of the relative ratings.
    Covariance of_last;
};

/// The part of each variance that would remain if all other players' ratings were known is exact,
/// and the rest is estimated by seeded simulation, as in `Covariance::sampled`.
WalkErrors sample_walk_errors(const WalkPosterior& posterior, const Baseline& baseline) {
    const int players = posterior.players();
    WalkVector variances = posterior.variances_alone();
    WalkVector ends(posterior.size());
    for (int player = 0; player < players; ++player) {
        ends[posterior.last_of(player)] = 1;
    }
    WalkVector with_last;
    posterior.solve_alone(ends, with_last);
    std::vector<double> conditional;
    for (int player = 0; player < players; ++player) {
        const std::size_t last = posterior.last_of(player);
        const double share = baseline.share_of(player);
        for (std::size_t at = posterior.first_of(player); at <= last; ++at) {
            variances[at] += share * (share * with_last[last] - 2 * with_last[at]);
        }
        conditional.push_back(variances[last]);
    }

    const std::size_t samples =
        std::clamp<std::size_t>(4'000'000 / posterior.game_count(), 16, 400);
    const double scale = 1 / std::sqrt(static_cast<double>(samples));
    DenseMatrix rest(samples, players);
    Random random(1);
    WalkVector alone;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const WalkVector score = posterior.draw_score(random);
        const WalkVector errors = baseline.relative_ratings(posterior.solve(score, 3e-3));
        posterior.solve_alone(score, alone);
        for (int player = 0; player < players; ++player) {
            const std::size_t last = posterior.last_of(player);
            for (std::size_t at = posterior.first_of(player); at <= last; ++at) {
                const double error =
                    scale * (errors[at] - alone[at] + baseline.share_of(player) * alone[last]);
                variances[at] += error * error;
                rest(sample, player) = error;
            }
        }
    }
    return {std::move(variances),
            Covariance::from_samples(std::move(rest), std::move(conditional))};
}

/// Replaces the errors of the last ratings with exact ones, at the cost of a solve for each player.
void make_last_errors_exact(const WalkPosterior& posterior, const Baseline& baseline,
                            WalkErrors& errors) {
    const int players = posterior.players();
    DenseMatrix matrix(players, players);
    for (int player = 0; player < players; ++player) {
        const WalkVector column =
            baseline.relative_ratings(posterior.solve(baseline.weights_for(player), 1e-6));
        for (int other = 0; other < players; ++other) {
            matrix(other, player) = column[posterior.last_of(other)];
        }
        errors.variances[posterior.last_of(player)] = matrix(player, player);
    }
    errors.of_last = Covariance::from_matrix(std::move(matrix));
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
        tally.add_game(game.first, game.second, game.first_score);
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
    WalkErrors errors = fit.errors == ErrorMethod::none
                            ? WalkErrors{WalkVector(posterior.size(), NAN)}
                            : sample_walk_errors(posterior, baseline);
    if (fit.errors == ErrorMethod::exact) {
        make_last_errors_exact(posterior, baseline, errors);
    }
    fit.covariance = std::move(errors.of_last);

    const WalkVector ratings = level.relative_ratings(posterior.values());
    for (int player = 0; player < players; ++player) {
        std::vector<MonthlyRating>& months = history.months.emplace_back();
        for (auto at = posterior.first_of(player); at <= posterior.last_of(player); ++at) {
            const double error = elo_per_logit * std::sqrt(std::abs(errors.variances[at]));
            months.push_back({posterior.month_of(at),
                              {elo_per_logit * ratings[at] + level.anchor_of(player).elo,
                               std::hypot(error, baseline.anchor_of(player).se)},
                              posterior.games_until(at)});
        }

        fit.ratings.push_back({months.back().rating, connectivity.group[player]});
    }
    history.fit = std::move(fit);
    return history;
}

} // namespace hexarena
