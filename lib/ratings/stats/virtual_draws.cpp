#include "lib/ratings/stats/virtual_draws.hpp"

#include <algorithm>
#include <utility>

namespace hexarena {
namespace {

// These constants come from the simulations in tests/ratings/stats/designs_test.cpp. A game between
// equal players gives an information of 1/4.

/// How many players' worth of draws a player takes from little-known opponents.
constexpr double most_draws_received = 1.5;
/// Half of the draws of a player with this much information count as a little-known player's.
constexpr double information_of_little_known = 2;
/// A stand-in plays this many draws for each that it takes over.
constexpr double weight_of_stand_ins = 1.75;
/// Draws start to be taken away at the first level of one-sidedness, and are gone at the second.
constexpr double start_of_one_sided = 0.6;
constexpr double wholly_one_sided = 0.8;
/// The pull of a stand-in's draws is undone this many times over, since they are in greater doubt.
constexpr double doubt_of_stand_ins = 2;
/// The share by which the draws among wholly even players grow.
constexpr double growth_among_even = 0.7;

/// Says how many draws each side of a matchup adds to it.
class DrawShares {
public:
    struct Share {
        double draws = 0;
        double movable = 0; ///< The part of them that a stand-in may take over.
    };

    DrawShares(std::span<const Matchup> matchups, std::span<const int> component,
               std::span<const double> variables, const VirtualDraws& draws)
        : matchups_(matchups), component_(component), rates_(2 * component.size()) {
        information_.reserve(matchups.size());
        std::vector<double> totals(rates_.size());
        for (const Matchup& matchup : matchups) {
            const double chance = logistic(lead_of(matchup, variables));
            information_.push_back(
                static_cast<float>(matchup.games * std::max(chance * (1 - chance), 1e-9)));
            const auto [a, b] = contributors_of(matchup);
            totals[a] += information_.back();
            totals[b] += information_.back();
        }
        for (std::size_t contributor = 0; contributor < totals.size(); ++contributor) {
            const bool is_player = contributor < component.size();
            const bool is_exempt = is_player && !draws.exempt.empty() && draws.exempt[contributor];
            if (const double total = totals[contributor]; total > 0 && !is_exempt) {
                const double rate = (is_player ? draws.per_player : draws.per_component) / total;
                rates_[contributor] = {
                    rate, rate / (1 + std::pow(total / information_of_little_known, 2))};
            }
        }
    }

    /// The shares of the first and the second seat.
    std::pair<Share, Share> of(std::size_t matchup) const {
        const auto [a, b] = contributors_of(matchups_[matchup]);
        const double information = information_[matchup];
        return {{information * rates_[a].draws, information * rates_[a].movable},
                {information * rates_[b].draws, information * rates_[b].movable}};
    }

private:
    /// Players and components both contribute draws. Players are numbered first, then components.
    std::pair<std::size_t, std::size_t> contributors_of(const Matchup& matchup) const {
        const std::size_t a = component_[matchup.first];
        const std::size_t b = component_[matchup.second];
        return a == b ? std::pair<std::size_t, std::size_t>(matchup.first, matchup.second)
                      : std::pair(component_.size() + a, component_.size() + b);
    }

    std::span<const Matchup> matchups_;
    std::span<const int> component_;
    std::vector<float> information_; ///< Of each matchup.
    std::vector<Share> rates_;       ///< Of each contributor, for one unit of information.
};

/// How lopsided the ratings make the games, from 0 for even games to 1 for certain ones.
class OneSidedness {
public:
    OneSidedness(std::span<const Matchup> matchups, std::span<const double> variables)
        : players_(variables.size()) {
        edges_.reserve(matchups.size());
        for (const Matchup& matchup : matchups) {
            const double edge = 2 * logistic(lead_of(matchup, variables)) - 1;
            edges_.push_back(static_cast<float>(edge));
            players_[matchup.first].add(matchup.games, edge);
            players_[matchup.second].add(matchup.games, -edge);
        }
        for (Sums& sums : players_) {
            const double games = std::max(sums.games, 1.0);
            sums = {games, std::abs(sums.edges) / games, sums.squares / games};
        }
    }

    /// The first seat's chance of winning less that of losing.
    double edge_of(std::size_t matchup) const { return edges_[matchup]; }

    /// It is high if one of the two is far from its opponents as a whole, or if both are far from
    /// most of theirs, in either direction.
    double among(int a, int b) const {
        return std::max({players_[a].edges, players_[b].edges,
                         (players_[a].squares + players_[b].squares) / 2});
    }

private:
    struct Sums {
        double games = 0;
        double edges = 0;
        double squares = 0;

        void add(double count, double edge) {
            *this = {games + count, edges + count * edge, squares + count * edge * edge};
        }
    };

    std::vector<float> edges_;
    std::vector<Sums> players_; ///< Divided by the games.
};

} // namespace

SharedDraws share_virtual_draws(std::span<const Matchup> matchups, std::span<const int> component,
                                std::span<const double> variables, const VirtualDraws& draws) {
    const DrawShares shares(matchups, component, variables, draws);
    SharedDraws shared;
    shared.draws.reserve(matchups.size());
    std::vector<double> received(component.size());
    for (std::size_t index = 0; index < matchups.size(); ++index) {
        const auto [of_first, of_second] = shares.of(index);
        shared.draws.push_back(static_cast<float>(of_first.draws + of_second.draws));
        received[matchups[index].first] += of_second.movable;
        received[matchups[index].second] += of_first.movable;
    }
    const double most = most_draws_received * draws.per_player;
    std::vector<int> stand_in(component.size());
    for (int player = 0; draws.has_stand_ins && player < std::ssize(component); ++player) {
        if (received[player] > 1.01 * most) {
            stand_in[player] = static_cast<int>(component.size() + shared.stood_for.size());
            shared.stood_for.push_back(player);
        }
    }
    const auto hand_over = [&](std::size_t index, int Matchup::* seat, double given) {
        Matchup matchup{matchups[index].first, matchups[index].second, 0, 0,
                        matchups[index].has_seats};
        if (const int player = matchup.*seat; stand_in[player] != 0 && given > 0) {
            const double excess = given * (1 - most / received[player]);
            shared.draws[index] -= static_cast<float>(excess);
            matchup.*seat = stand_in[player];
            shared.of_stand_ins.push_back(matchup);
            shared.draws.push_back(static_cast<float>(weight_of_stand_ins * excess));
        }
    };
    for (std::size_t index = 0; !shared.stood_for.empty() && index < matchups.size(); ++index) {
        const auto [of_first, of_second] = shares.of(index);
        hand_over(index, &Matchup::first, of_second.movable);
        hand_over(index, &Matchup::second, of_first.movable);
    }
    return shared;
}

std::array<std::vector<double>, 2> moves_under_other_priors(const Posterior& posterior,
                                                            std::span<const double> variables,
                                                            const Information& information) {
    const OneSidedness one_sidedness(posterior.matchups, variables);
    // Each move is one step of Newton's method, from the gradient that the change of draws leaves.
    std::array moves{std::vector<double>(variables.size()), std::vector<double>(variables.size())};
    for (std::size_t index = 0; index < posterior.matchups.size(); ++index) {
        const Matchup& matchup = posterior.matchups[index];
        const auto take_away = [&](double share, std::vector<double>& gradient) {
            const double pull =
                share * posterior.virtual_draws[index] * one_sidedness.edge_of(index) / 2;
            gradient[matchup.first] += pull;
            gradient[matchup.second] -= pull;
            gradient.back() += matchup.has_seats ? pull : 0;
        };
        const double level = one_sidedness.among(matchup.first, matchup.second);
        const double share = (level - start_of_one_sided) / (wholly_one_sided - start_of_one_sided);
        take_away(matchup.games == 0 ? doubt_of_stand_ins : std::clamp(share, 0.0, 1.0), moves[0]);
        take_away(-growth_among_even * (1 - level), moves[1]);
    }
    const ConjugateGradients solver(information);
    // Among very many games the moves are small, and each step towards them is costly.
    const double tolerance =
        information.links.size() < least_matchups_for_two_threads ? 1e-4 : 1e-2;
    for (std::vector<double>& move : moves) {
        move = solver.solve(std::move(move), tolerance);
    }
    return moves;
}

} // namespace hexarena
