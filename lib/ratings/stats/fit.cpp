#include "lib/ratings/stats/fit.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <string_view>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/base/core/thread_pool.hpp"
#include "lib/ratings/stats/posterior.hpp"
#include "lib/ratings/stats/virtual_draws.hpp"

namespace hexarena {
namespace {

/// A prior with this precision fixes its variable, however many games there are.
constexpr double fixing_precision = 1e14;

void check_range(std::string_view what, double value, double least, double most) {
    if (std::isnan(value) || value < least || value > most) {
        throw UsageError(
            fmt::format("{} must lie between {} and {}, but is {}", what, least, most, value));
    }
}

std::vector<int> anchored_players(const FitOptions& options) {
    std::vector<int> players(options.anchors.size());
    std::ranges::transform(options.anchors, players.begin(), &Anchor::player);
    return players;
}

/// The estimate of one variable, or with `less` of the difference of two. `fit` must have errors.
Estimate estimate_in(const Fit& fit, double elo, std::size_t variable,
                     std::optional<std::size_t> less = {}) {
    const double variance = less ? fit.covariance.variance_of_difference(variable, *less)
                                 : fit.covariance.variance(variable);
    Estimate estimate = Estimate::open(elo, elo_per_logit * std::sqrt(variance));
    for (const std::vector<double>& offsets : fit.offsets) {
        estimate.cover(elo + elo_per_logit * (offsets[variable] - (less ? offsets[*less] : 0)));
    }
    return estimate;
}

/// Carries out one fit. It numbers the players by their position in `Connectivity::order`.
class Fitter {
public:
    Fitter(const Tally& tally, const FitOptions& options)
        : options_(options), connectivity_(find_connectivity(tally, anchored_players(options))) {
        fit_.groups = connectivity_.groups;
        fit_.variable.resize(tally.players);
        groups_.resize(connectivity_.groups);
        for (const int player : connectivity_.order) {
            GroupSpan& group = groups_[connectivity_.group[player]];
            group.begin = group.end == 0 ? component_.size() : group.begin;
            fit_.variable[player] = static_cast<int>(component_.size());
            component_.push_back(connectivity_.component[player]);
            group.end = component_.size();
        }
        tally_ = renumbered(tally, fit_.variable);
        real_matchups_ = tally_.matchups.size();
        fit_.advantage_fitted = !options.advantage && reveals_advantage(tally_);
    }

    Fit run() && {
        set_priors();
        if (!maximise(options_.prior) && !maximise(std::max(options_.prior, default_prior)) &&
            !maximise_with_modest_advantage()) {
            throw Error("the rating fit does not converge; check the anchors, or raise the prior");
        }
        fit_.errors = error_method();
        if (fit_.errors == ErrorMethod::none) {
            collect_misfits();
        } else {
            const Information information = posterior_.information_at(variables_);
            run_both(
                tally_.matchups.size() >= least_matchups_for_two_threads,
                [&] { fit_.covariance = covariance_from(information); },
                [&] {
                    collect_offsets(information);
                    collect_misfits();
                });
        }
        collect_ratings();
        return std::move(fit_);
    }

private:
    void set_priors() {
        std::vector<NormalPrior>& priors = posterior_.priors;
        priors.resize(tally_.players + 1);
        start_.resize(priors.size());
        for (const auto& [player, rating] : options_.anchors) {
            const double target = rating.elo / elo_per_logit;
            const double variance = std::pow(rating.se / elo_per_logit, 2);
            priors[fit_.variable[player]] = {target, 1 / std::max(variance, 1 / fixing_precision)};
            GroupSpan& group = groups_[connectivity_.group[player]];
            if (group.floats) {
                std::fill(&start_[group.begin], &start_[group.end], target);
            }
            start_[fit_.variable[player]] = target;
            group.floats = false;
            group.centred = options_.pool_errors;
        }
        for (const GroupSpan& group : groups_) {
            if (group.floats) {
                priors[group.begin].precision = 1;
            }
        }
        start_.back() = options_.advantage.value_or(0) / elo_per_logit;
        priors.back() = {start_.back(), fit_.advantage_fitted ? 0 : fixing_precision};
    }

    /// A single anchor only sets the level and must not change any difference, so it adds virtual
    /// draws like any player. Several anchors in one group add none, because all their draws would
    /// bias the few players who are being rated.
    std::vector<bool> exempt_from_prior() const {
        std::vector<int> anchors_in(groups_.size());
        for (const Anchor& anchor : options_.anchors) {
            ++anchors_in[connectivity_.group[anchor.player]];
        }
        std::vector<bool> exempt(tally_.players);
        for (const Anchor& anchor : options_.anchors) {
            exempt[fit_.variable[anchor.player]] =
                anchors_in[connectivity_.group[anchor.player]] > 1;
        }
        return exempt;
    }

    /// Without a prior, the maximum-likelihood distance between strongly connected components is
    /// infinite. Virtual draws keep it finite, and the games between components get a negligible
    /// weight, so that the ratings within each component remain the maximum-likelihood ones.
    bool maximise(double prior) {
        fit_.prior = prior;
        VirtualDraws draws{prior, prior > 0 ? prior : default_prior, exempt_from_prior()};
        variables_ = start_;
        add_draws(draws, std::vector<double>(start_.size()));
        if (!posterior_.maximise(variables_, 3e-2)) {
            return false;
        }
        draws.has_stand_ins = prior > 0;
        add_draws(draws, variables_);
        const bool has_converged =
            posterior_.maximise(variables_, 3e-4) && (prior > 0 || !is_advantage_unbounded());
        posterior_.muted.assign(tally_.matchups.size(), false);
        return has_converged;
    }

    /// Games between anchors have no draws, so nothing else limits the advantage if one seat won
    /// them all.
    bool maximise_with_modest_advantage() {
        constexpr double deviation = 200 / elo_per_logit;
        posterior_.priors.back().precision += 1 / (deviation * deviation);
        return maximise(fit_.prior);
    }

    /// Shares the draws by the information at `values`, and adds the stand-ins' variables before
    /// the advantage. `variables_` must have none yet.
    void add_draws(const VirtualDraws& draws, std::span<const double> values) {
        std::vector<Matchup>& matchups = tally_.matchups;
        matchups.resize(real_matchups_);
        SharedDraws shared = share_virtual_draws(matchups, component_, values, draws);
        posterior_.muted.assign(shared.draws.size(), false);
        for (std::size_t index = 0; draws.per_player == 0 && index < matchups.size(); ++index) {
            posterior_.muted[index] =
                component_[matchups[index].first] != component_[matchups[index].second];
        }
        matchups.insert(matchups.end(), shared.of_stand_ins.begin(), shared.of_stand_ins.end());
        posterior_.matchups = matchups;
        posterior_.virtual_draws = std::move(shared.draws);
        std::vector<NormalPrior>& priors = posterior_.priors;
        priors.erase(priors.begin() + tally_.players, priors.end() - 1);
        for (const int player : shared.stood_for) {
            variables_.insert(variables_.end() - 1, double{variables_[player]});
            priors.insert(priors.end() - 1, NormalPrior());
        }
    }

    /// Returns whether only the games with negligible weight keep the advantage finite, in which
    /// case its variance is very large.
    bool is_advantage_unbounded() const {
        const Information information = posterior_.information_at(variables_);
        std::vector<double> unit(information.size() - 1);
        unit.push_back(1);
        return ConjugateGradients(information).solve(unit, 1e-3).back() > 100;
    }

    /// Subtracts from the values of each group with that flag their mean.
    void centre(std::vector<double>& values, bool GroupSpan::* flag) const {
        for (const GroupSpan& group : groups_) {
            if (group.*flag) {
                const std::span members(&values[group.begin], group.end - group.begin);
                const double mean = std::reduce(members.begin(), members.end()) /
                                    static_cast<double>(members.size());
                std::ranges::for_each(members, [&](double& member) { member -= mean; });
            }
        }
    }

    ErrorMethod error_method() const {
        if (options_.errors != ErrorMethod::automatic) {
            return options_.errors;
        }
        return tally_.players <= most_players_for_exact_errors ? ErrorMethod::exact
                                                               : ErrorMethod::sampled;
    }

    Covariance covariance_from(const Information& information) const {
        if (fit_.errors == ErrorMethod::sampled) {
            return Covariance::sampled(information, groups_);
        }
        if (tally_.pairs.empty()) {
            return Covariance::exact(information, groups_);
        }
        const PairSpread spread =
            measure_pair_spread(tally_, variables_, tally_.players - fit_.groups);
        return Covariance::paired(information, spread, groups_);
    }

    void collect_offsets(const Information& information) {
        fit_.offsets.emplace_back(variables_.size());
        for (std::vector<double>& move :
             moves_under_other_priors(posterior_, variables_, information)) {
            centre(move, &GroupSpan::centred);
            fit_.offsets.push_back(std::move(move));
        }
    }

    Estimate estimate_of(std::size_t variable) const {
        const double elo = elo_per_logit * variables_[variable];
        return fit_.errors == ErrorMethod::none ? Estimate{elo, NAN}
                                                : estimate_in(fit_, elo, variable);
    }

    void collect_ratings() {
        centre(variables_, &GroupSpan::floats);
        for (int player = 0; player < tally_.players; ++player) {
            Estimate estimate = estimate_of(fit_.variable[player]);
            const int group = connectivity_.group[player];
            if (groups_[group].end - groups_[group].begin == 1) {
                estimate = {estimate.elo, std::numeric_limits<double>::infinity()};
            }
            fit_.ratings.push_back({estimate, group, connectivity_.bound[player]});
        }
        for (const auto& [player, known] : options_.anchors) {
            Rating& rating = fit_.ratings[player];
            rating.bound = Bound::none;
            if (known.se == 0) {
                rating = {options_.pool_errors
                              ? Estimate{known.elo, rating.se, rating.low, rating.high}
                              : known,
                          rating.group};
            }
        }
        fit_.advantage = fit_.advantage_fitted ? estimate_of(variables_.size() - 1)
                                               : Estimate{options_.advantage.value_or(0), 0};
    }

    void collect_misfits() {
        fit_.misfits = find_misfits(std::span(tally_.matchups).first(real_matchups_), variables_);
        for (Misfit& misfit : fit_.misfits) {
            misfit.player = connectivity_.order[misfit.player];
            misfit.opponent = connectivity_.order[misfit.opponent];
        }
    }

    const FitOptions& options_;
    Connectivity connectivity_;
    std::vector<GroupSpan> groups_;
    std::vector<int> component_;
    Tally tally_; ///< The matchups of stand-ins follow the real ones.
    std::size_t real_matchups_ = 0;
    Posterior posterior_;
    std::vector<double> start_;
    std::vector<double> variables_;
    Fit fit_;
};

} // namespace

std::optional<Estimate> Fit::difference(int a, int b) const {
    if (ratings[a].group != ratings[b].group) {
        return std::nullopt;
    }
    const double lead = ratings[a].elo - ratings[b].elo;
    return errors == ErrorMethod::none ? Estimate{lead, NAN}
                                       : estimate_in(*this, lead, variable[a], variable[b]);
}

void check_fit_options(const FitOptions& options) {
    check_range("the prior", options.prior, 0, 1000);
    check_range("the advantage", options.advantage.value_or(0), -2000, 2000);
    for (const Anchor& anchor : options.anchors) {
        check_range("an anchor's rating", anchor.rating.elo, -largest_anchor, largest_anchor);
        check_range("an anchor's standard error", anchor.rating.se, 0, largest_anchor_error);
    }
}

double superiority(Estimate difference) {
    if (difference.elo == 0) {
        return 0.5;
    }
    const double reach =
        difference.elo > 0 ? difference.elo - difference.low : difference.high - difference.elo;
    return normal_cdf(errors_in_margin * difference.elo / reach);
}

Fit fit_ratings(const Tally& tally, const FitOptions& options) {
    check_fit_options(options);
    return Fitter(tally, options).run();
}

} // namespace hexarena
