#include "lib/stats/posterior.hpp"

#include <algorithm>

namespace hexarena {
namespace {

constexpr int most_newton_steps = 100;
constexpr double muted_share = 1e-5;
/// Keeps the information invertible when an anchor puts opponents absurdly far apart.
constexpr double least_variance = 1e-10;
/// Over so short a step the curvature hardly changes, so it cannot overshoot.
constexpr double safe_step = 0.2;
/// A first seat this far ahead, in logits, loses one game in millions.
constexpr double runaway_advantage = 16;

/// A matchup as the posterior counts it.
inline Matchup with_prior(const Posterior& posterior, std::size_t index) {
    const auto [first, second, games, first_wins] = posterior.matchups[index];
    const double draws = posterior.virtual_draws[index];
    const double share = posterior.muted[index] ? muted_share : 1;
    return {first, second, share * (games + draws), share * (first_wins + draws / 2)};
}

double log_posterior(const Posterior& posterior, std::span<const double> variables) {
    double sum = 0;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const auto [target, stiffness] = posterior.springs[i];
        sum -= stiffness * (variables[i] - target) * (variables[i] - target) / 2;
    }
    for (std::size_t i = 0; i < posterior.matchups.size(); ++i) {
        const auto [first, second, games, wins] = with_prior(posterior, i);
        const double lead = lead_of(first, second, variables);
        sum += wins * lead - games * (std::max(lead, 0.0) + std::log1p(std::exp(-std::abs(lead))));
    }
    return sum;
}

/// The derivatives of the log posterior at one point.
struct Expansion {
    std::vector<double> gradient;
    Information information;
};

void expand(const Posterior& posterior, std::span<const double> variables, Expansion& into) {
    into.gradient.resize(variables.size());
    into.information.stiffness.resize(variables.size());
    into.information.links.resize(posterior.matchups.size());
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const auto [target, stiffness] = posterior.springs[i];
        into.gradient[i] = stiffness * (target - variables[i]);
        into.information.stiffness[i] = stiffness;
    }
    double total_surplus = 0;
    for (std::size_t i = 0; i < posterior.matchups.size(); ++i) {
        const auto [first, second, games, wins] = with_prior(posterior, i);
        const double chance = logistic(lead_of(first, second, variables));
        const double surplus = wins - games * chance;
        into.gradient[first] += surplus;
        into.gradient[second] -= surplus;
        total_surplus += surplus;
        into.information.links[i] = {first, second,
                                     games * std::max(chance * (1 - chance), least_variance)};
    }
    into.gradient.back() += total_surplus;
}

double longest_entry(std::span<const double> step) {
    return std::abs(std::ranges::max(step, {}, [](double entry) { return std::abs(entry); }));
}

/// Takes back half of the step just made until it is a gain, and returns whether it took any.
bool retreat(const Posterior& posterior, std::span<const double> step,
             std::vector<double>& variables) {
    std::vector<double> start = variables;
    add_scaled(start, -1, step);
    const double before = log_posterior(posterior, start);
    const double shortest = safe_step / longest_entry(step);
    double taken = 1;
    for (; taken > shortest && log_posterior(posterior, variables) < before; taken /= 2) {
        add_scaled(variables, -taken / 2, step);
    }
    return taken < 1;
}

} // namespace

bool Posterior::maximise(std::vector<double>& variables, double tolerance) const {
    Expansion here;
    expand(*this, variables, here);
    for (int count = 0; count < most_newton_steps; ++count) {
        const std::vector<double> step =
            ConjugateGradients(here.information).solve(here.gradient, 1e-2);
        const double length = longest_entry(step);
        add_scaled(variables, 1, step);
        if (length < tolerance) {
            return true;
        }
        expand(*this, variables, here);
        // The posterior is concave: while it still rises along the step, the step was a gain.
        if (length > safe_step && dot(here.gradient, step) < 0 && retreat(*this, step, variables)) {
            expand(*this, variables, here);
        }
        if (std::abs(variables.back()) > runaway_advantage) {
            return false;
        }
    }
    return false;
}

Information Posterior::information_at(std::span<const double> variables) const {
    Expansion here;
    expand(*this, variables, here);
    return std::move(here.information);
}

} // namespace hexarena
