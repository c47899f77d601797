#include "lib/ratings/stats/walk_errors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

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
        std::clamp<std::size_t>(2'000'000 / posterior.game_count(), 16, 400);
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

} // namespace

Baseline::Baseline(const WalkPosterior& posterior, const Connectivity& connectivity,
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

Estimate Baseline::anchor_of(int player) const {
    const Anchor* anchor = anchors_[group_[player]];
    return anchor != nullptr ? anchor->rating : Estimate{};
}

WalkVector Baseline::relative_ratings(const WalkVector& values) const {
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

WalkVector Baseline::weights_for(int player) const {
    WalkVector weights(posterior_.size());
    for (int other = 0; other < posterior_.players(); ++other) {
        const double weight =
            (other == player ? 1 : 0) - (group_[other] == group_[player] ? shares_[other] : 0);
        weights[posterior_.last_of(other)] = weight;
        weights.back() += weight * posterior_.experience_of(posterior_.last_of(other));
    }
    return weights;
}

WalkErrors estimate_walk_errors(const WalkPosterior& posterior, const Baseline& baseline,
                                ErrorMethod method) {
    if (method == ErrorMethod::none) {
        return {WalkVector(posterior.size(), NAN)};
    }
    WalkErrors errors = sample_walk_errors(posterior, baseline);
    if (method == ErrorMethod::exact) {
        make_last_errors_exact(posterior, baseline, errors);
    }
    return errors;
}

} // namespace hexarena
