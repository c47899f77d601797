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

/// The log posterior about one point, to the second order.
struct Expansion {
    double value = 0;
    std::vector<double> gradient;
    Information information;
};

void expand(const Posterior& posterior, std::span<const double> variables, Expansion& into) {
    into.gradient.resize(variables.size());
    into.information.stiffness.resize(variables.size());
    into.information.links.resize(posterior.matchups.size());
    double value = 0;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const auto [target, stiffness] = posterior.springs[i];
        const double stretch = variables[i] - target;
        value -= stiffness * stretch * stretch / 2;
        into.gradient[i] = -stiffness * stretch;
        into.information.stiffness[i] = stiffness;
    }
    double total_surplus = 0;
    for (std::size_t i = 0; i < posterior.matchups.size(); ++i) {
        const Matchup& matchup = posterior.matchups[i];
        const double share = posterior.muted[i] ? muted_share : 1;
        const double games = share * (matchup.games + posterior.virtual_draws[i]);
        const double wins = share * (matchup.first_wins + posterior.virtual_draws[i] / 2);
        const double lead = lead_of(matchup.first, matchup.second, variables);
        const double odds_of_upset = std::exp(-std::abs(lead));
        const double favourite = 1 / (1 + odds_of_upset);
        const double underdog = odds_of_upset * favourite;
        const double surplus = wins - games * (lead > 0 ? favourite : underdog);
        value += wins * lead + games * (std::log(favourite) - std::max(lead, 0.0));
        into.gradient[matchup.first] += surplus;
        into.gradient[matchup.second] -= surplus;
        total_surplus += surplus;
        into.information.links[i] = {matchup.first, matchup.second,
                                     games * std::max(favourite * underdog, least_variance)};
    }
    into.gradient.back() += total_surplus;
    into.value = value;
}

double longest_entry(std::span<const double> step) {
    return std::abs(std::ranges::max(step, {}, [](double entry) { return std::abs(entry); }));
}

} // namespace

bool Posterior::maximise(std::vector<double>& variables, double tolerance) const {
    Expansion here;
    expand(*this, variables, here);
    for (int count = 0; count < most_newton_steps; ++count) {
        const std::vector<double> step = Solver(here.information).solve(here.gradient, 1e-3);
        const double length = longest_entry(step);
        add_scaled(variables, 1, step);
        if (length < tolerance) {
            return true;
        }
        const double before = here.value;
        expand(*this, variables, here);
        for (double taken = 1; here.value < before && taken * length > safe_step; taken /= 2) {
            add_scaled(variables, -taken / 2, step);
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
