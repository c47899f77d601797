#include "lib/ratings/stats/posterior.hpp"

#include <algorithm>
#include <optional>

namespace hexarena {
namespace {

constexpr int most_newton_steps = 100;
constexpr double negligible_weight = 1e-5;
/// Keeps the information invertible when an anchor puts opponents absurdly far apart.
constexpr double least_variance = 1e-10;
/// The curvature hardly changes over a step this short, so such a step needs no line search.
constexpr double safe_step = 0.2;
constexpr double reusable_step = 1;
/// A first seat this far ahead, in logits, loses one game in millions.
constexpr double diverging_advantage = 16;

/// Returns a matchup with its virtual draws added and its weight applied.
inline Matchup with_prior(const Posterior& posterior, std::size_t index) {
    const auto [first, second, games, first_wins, has_seats] = posterior.matchups[index];
    const double draws = posterior.virtual_draws[index];
    const double share = posterior.muted[index] ? negligible_weight : 1;
    return {first, second, share * (games + draws), share * (first_wins + draws / 2), has_seats};
}

double log_posterior(const Posterior& posterior, std::span<const double> variables) {
    double sum = 0;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const auto [mean, precision] = posterior.priors[i];
        sum -= precision * (variables[i] - mean) * (variables[i] - mean) / 2;
    }
    for (std::size_t i = 0; i < posterior.matchups.size(); ++i) {
        const Matchup matchup = with_prior(posterior, i);
        const double lead = lead_of(matchup, variables);
        sum += matchup.first_wins * lead -
               matchup.games * (std::max(lead, 0.0) + std::log1p(std::exp(-std::abs(lead))));
    }
    return sum;
}

/// The derivatives of the log posterior at one point.
struct Derivatives {
    std::vector<double> gradient;
    Information information;
};

/// Adds the matchups from `begin` to `end` to the gradient, and writes their links.
void differentiate_matchups(const Posterior& posterior, std::span<const double> variables,
                            std::size_t begin, std::size_t end, std::span<double> gradient,
                            std::span<Link> links) {
    double total_residual = 0;
    for (std::size_t i = begin; i < end; ++i) {
        const auto [first, second, games, wins, has_seats] = with_prior(posterior, i);
        const double chance = logistic(lead_of(posterior.matchups[i], variables));
        const double residual = wins - games * chance;
        gradient[first] += residual;
        gradient[second] -= residual;
        total_residual += has_seats ? residual : 0;
        links[i] = {first, second, games * std::max(chance * (1 - chance), least_variance),
                    has_seats};
    }
    gradient.back() += total_residual;
}

void differentiate(const Posterior& posterior, std::span<const double> variables,
                   Derivatives& into) {
    into.gradient.resize(variables.size());
    into.information.prior_precisions.resize(variables.size());
    into.information.links.resize(posterior.matchups.size());
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const auto [mean, precision] = posterior.priors[i];
        into.gradient[i] = precision * (mean - variables[i]);
        into.information.prior_precisions[i] = precision;
    }
    add_in_halves(posterior.matchups.size(), into.gradient,
                  [&](std::size_t begin, std::size_t end, std::span<double> gradient) {
                      differentiate_matchups(posterior, variables, begin, end, gradient,
                                             into.information.links);
                  });
}

double max_norm(std::span<const double> step) {
    return std::abs(std::ranges::max(step, {}, [](double entry) { return std::abs(entry); }));
}

/// A backtracking line search: halves the step just taken until it increases the posterior. Returns
/// whether the step was shortened.
bool backtrack(const Posterior& posterior, std::span<const double> step,
               std::vector<double>& variables) {
    std::vector<double> start = variables;
    add_scaled(start, -1, step);
    const double before = log_posterior(posterior, start);
    const double shortest = safe_step / max_norm(step);
    double taken = 1;
    for (; taken > shortest && log_posterior(posterior, variables) < before; taken /= 2) {
        add_scaled(variables, -taken / 2, step);
    }
    return taken < 1;
}

} // namespace

bool Posterior::maximise(std::vector<double>& variables, double tolerance) const {
    Derivatives derivatives;
    differentiate(*this, variables, derivatives);
    const bool is_large = matchups.size() >= least_matchups_for_two_threads;
    std::optional<ConjugateGradients> solver;
    double length = 0;
    for (int count = 0; count < most_newton_steps; ++count) {
        // After a short step the preconditioner still fits, and a large one is costly to renew.
        if (!solver || !is_large || length > reusable_step) {
            solver.emplace(derivatives.information);
        }
        const std::vector<double> step = solver->solve(derivatives.gradient, 1e-2);
        length = max_norm(step);
        add_scaled(variables, 1, step);
        if (length < tolerance) {
            return true;
        }
        differentiate(*this, variables, derivatives);
        // The log posterior is concave, so the step increased it if the slope along the step is
        // still positive.
        if (length > safe_step && dot(derivatives.gradient, step) < 0 &&
            backtrack(*this, step, variables)) {
            differentiate(*this, variables, derivatives);
        }
        if (std::abs(variables.back()) > diverging_advantage) {
            return false;
        }
    }
    return false;
}

Information Posterior::information_at(std::span<const double> variables) const {
    Derivatives derivatives;
    differentiate(*this, variables, derivatives);
    return std::move(derivatives.information);
}

} // namespace hexarena
