#include "lib/ratings/stats/walk_posterior.hpp"

#include <algorithm>
#include <numeric>

#include "lib/ratings/stats/eigen_view.hpp"
#include "lib/ratings/stats/elo.hpp"
#include "lib/ratings/stats/posterior.hpp"

namespace hexarena {
namespace {

constexpr double months_in_year = 12;

constexpr double precision_of(double elo) {
    return elo_per_logit * elo_per_logit / (elo * elo);
}

constexpr double prior_learning = HistoryConstants{}.learning / elo_per_logit;
constexpr double learning_precision = precision_of(30);
constexpr double company_precision = 1.0 / 9;
/// The mean of logistic(x), for a normal x, is about logistic(mean / sqrt(1 + this * variance)).
constexpr double damping_of_variance = 0.4;

float experience_after(double games) {
    constexpr double games_of_first_doubling = 5;
    return static_cast<float>(std::log1p(games / games_of_first_doubling));
}

} // namespace

WalkPosterior::WalkPosterior(int players, std::span<const TimedGame> games,
                             std::optional<double> advantage)
    : starts_(players + 1), games_(games.size()), company_(players),
      prior_advantage_(advantage.value_or(0) / elo_per_logit),
      advantage_precision_(precision_of(advantage ? 1e-4 : 200)) {
    lay_out_walks(games);
    for (std::size_t index = 0; index < games.size(); ++index) {
        games_[index].first_score = games[index].first_score;
        games_[index].was_played = games[index].was_played;
        games_[index].has_seats = games[index].has_seats;
    }
    // Only the second players' variables are then visited at random.
    std::ranges::stable_sort(games_, {}, &Game::first);
    values_.resize(months_.size() + 3);
    values_[advantage_index()] = prior_advantage_;
    values_[learning_index()] = prior_learning;
}

void WalkPosterior::lay_out_walks(std::span<const TimedGame> games) {
    struct Appearance {
        int player;
        double time;
        std::size_t game;
    };
    std::vector<Appearance> all;
    all.reserve(2 * games.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        all.push_back({games[index].first, games[index].time, index});
        all.push_back({games[index].second, games[index].time, index});
    }
    const auto moment = [](const Appearance& one) { return std::pair(one.player, one.time); };
    std::ranges::sort(all, {}, moment);
    auto debut = all.begin();
    for (auto begin = all.begin(), end = begin; begin != all.end(); begin = end) {
        end = std::find_if(begin, all.end(),
                           [&](const Appearance& one) { return moment(one) != moment(*begin); });
        debut = begin->player == debut->player ? debut : begin;
        if (const int month = games[begin->game].month; begin == debut || month != months_.back()) {
            months_.push_back(month);
            games_until_.emplace_back();
            experience_.emplace_back();
        }
        starts_[begin->player + 1] = months_.size();
        games_until_.back() = static_cast<int>(end - debut);
        experience_.back() = experience_after(games_until_.back());
        // Games of one day are in no known order, so each counts half of the others as earlier.
        const float experience =
            experience_after(static_cast<double>((begin - debut) + (end - debut) - 1) / 2);
        for (const Appearance& one : std::span(begin, end)) {
            Game& game = games_[one.game];
            const bool is_first = games[one.game].first == one.player;
            (is_first ? game.first : game.second) = static_cast<std::uint32_t>(months_.size() - 1);
            game.experience_lead += is_first ? experience : -experience;
        }
    }
}

void WalkPosterior::set_prior(double spread, double drift) {
    start_precision_ = precision_of(spread);
    ties_.assign(size(), 0);
    for (int player = 0; player < players(); ++player) {
        for (std::size_t at = first_of(player); at < last_of(player); ++at) {
            ties_[at] = precision_of(drift) * months_in_year / (months_[at + 1] - months_[at]);
        }
    }
}

void WalkPosterior::allow_for_uncertainty() {
    const Vector variances = variances_alone();
    damping_.clear();
    for (const Game& game : games_) {
        const double variance = variances[game.first] + variances[game.second];
        damping_.push_back(static_cast<float>(1 / std::sqrt(1 + damping_of_variance * variance)));
    }
}

void WalkPosterior::allow_for_company(std::span<const double> weights) {
    const Vector variances = variances_alone();
    Vector sums(size());
    for (std::size_t index = 0; index < games_.size(); ++index) {
        const Game& game = games_[index];
        // Each opponent is taken without this game, or a player's own wins would lower the company.
        const double surprise =
            counts(game) ? game.first_score - logistic(damping_of(index) * lead_in(values_, game))
                         : 0;
        sums[game.first] += values_[game.second] + variances[game.second] * surprise;
        sums[game.second] += values_[game.first] - variances[game.first] * surprise;
    }
    Vector means(players());
    for (int player = 0; player < players(); ++player) {
        means[player] = std::reduce(&sums[first_of(player)], &sums[last_of(player) + 1]) /
                        games_until(last_of(player));
    }
    const double level = as_eigen(means).mean();
    for (int player = 0; player < players(); ++player) {
        company_[player] =
            std::midpoint(company_[player], weights[player] * (means[player] - level));
    }
}

/// How far a player's walk starts from where it is expected to.
inline double WalkPosterior::start_in(const Vector& values, int player) const {
    return values[first_of(player)] - values[company_index()] * company_[player];
}

inline double WalkPosterior::lead_in(const Vector& values, const Game& game) const {
    return values[game.first] - values[game.second] +
           (game.has_seats ? values[advantage_index()] : 0) +
           values[learning_index()] * game.experience_lead;
}

inline void WalkPosterior::add_to_players(const Game& game, double amount, Vector& sum) const {
    sum[game.first] += amount;
    sum[game.second] -= amount;
    sum[advantage_index()] += game.has_seats ? amount : 0;
    sum[learning_index()] += amount * game.experience_lead;
}

void WalkPosterior::multiply_by_prior(const Vector& vector, Vector& product) const {
    product.resize(size());
    double pull_from_before = 0;
    for (std::size_t at = 0; at < advantage_index(); ++at) {
        const double pull = ties_[at] * (vector[at] - vector[at + 1]);
        product[at] = pull - pull_from_before;
        pull_from_before = pull;
    }
    product[company_index()] = company_precision * vector[company_index()];
    for (int player = 0; player < players(); ++player) {
        const double pull = start_precision_ * start_in(vector, player);
        product[first_of(player)] += pull;
        product[company_index()] -= pull * company_[player];
    }
    product[advantage_index()] = advantage_precision_ * vector[advantage_index()];
    product[learning_index()] = learning_precision * vector[learning_index()];
}

/// Adds the games' part of H times `vector` to `sum`. Most of the fit's time is spent here.
void WalkPosterior::multiply_by_games(const Vector& vector, Vector& sum) const {
    constexpr std::size_t ahead = 24;
    for (std::size_t index = 0; index < games_.size(); ++index) {
        const std::uint32_t coming = games_[std::min(index + ahead, games_.size() - 1)].second;
        __builtin_prefetch(&vector[coming]);
        __builtin_prefetch(&sum[coming]);
        const Game& game = games_[index];
        add_to_players(game, game.weight * lead_in(vector, game), sum);
    }
}

WalkPosterior::Vector WalkPosterior::offset_from_prior(const Vector& values) const {
    Vector offset = values;
    offset[advantage_index()] -= prior_advantage_;
    offset[learning_index()] -= prior_learning;
    return offset;
}

double WalkPosterior::log_density(const Vector& values) const {
    const Vector offset = offset_from_prior(values);
    Vector pull;
    multiply_by_prior(offset, pull);
    double sum = -dot(offset, pull) / 2;
    for (std::size_t index = 0; index < games_.size(); ++index) {
        if (const Game& game = games_[index]; counts(game)) {
            const double lead = damping_of(index) * lead_in(values, game);
            sum += (game.first_score * lead - std::max(lead, 0.0) -
                    std::log1p(std::exp(-std::abs(lead)))) /
                   damping_of(index);
        }
    }
    return sum;
}

/// Sets the games' weights and the pivots, and returns the gradient.
WalkPosterior::Vector WalkPosterior::linearise() {
    Vector gradient;
    multiply_by_prior(offset_from_prior(values_), gradient);
    as_eigen(gradient) *= -1;
    Vector& diagonal = inverse_pivots_;
    diagonal.assign(size(), 0);
    for (std::size_t index = 0; index < games_.size(); ++index) {
        Game& game = games_[index];
        if (!counts(game)) {
            game.weight = 0;
            continue;
        }
        const double chance = logistic(damping_of(index) * lead_in(values_, game));
        game.weight = static_cast<float>(damping_of(index) * chance * (1 - chance));
        add_to_players(game, game.first_score - chance, gradient);
        diagonal[game.first] += game.weight;
        diagonal[game.second] += game.weight;
        diagonal[advantage_index()] += game.has_seats ? game.weight : 0;
        diagonal[learning_index()] += game.weight * game.experience_lead * game.experience_lead;
    }
    for (int player = 0; player < players(); ++player) {
        diagonal[first_of(player)] += start_precision_;
    }
    diagonal[advantage_index()] += advantage_precision_;
    diagonal[company_index()] = company_precision + start_precision_ * dot(company_, company_);
    diagonal[learning_index()] += learning_precision;
    double carried = 0;
    for (std::size_t at = 0; at < size(); ++at) {
        const double own = diagonal[at] + carried;
        inverse_pivots_[at] = 1 / (own + ties_[at]);
        carried = own * ties_[at] * inverse_pivots_[at];
    }
    return gradient;
}

double WalkPosterior::improve() {
    const Vector step = solve(linearise(), 0.01);
    const double largest = as_eigen(step).cwiseAbs().maxCoeff();
    // A short step stays where the quadratic model holds, and needs no test.
    const double before = largest > 0.5 ? log_density(values_) : 0;
    for (double length = 1;; length /= 2) {
        Vector next = values_;
        add_scaled(next, length, step);
        if (!(length * largest > 0.5) || log_density(next) > before) {
            values_ = std::move(next);
            return length * largest;
        }
    }
}

void WalkPosterior::solve_alone(const Vector& right, Vector& solution) const {
    solution.resize(size());
    double carried = 0;
    for (std::size_t at = 0; at < size(); ++at) {
        solution[at] = right[at] + carried;
        carried = solution[at] * (ties_[at] * inverse_pivots_[at]);
    }
    double after = 0;
    for (std::size_t at = size(); at-- > 0;) {
        after = solution[at] * inverse_pivots_[at] + after * (ties_[at] * inverse_pivots_[at]);
        solution[at] = after;
    }
}

WalkPosterior::Vector WalkPosterior::solve(Vector right, double tolerance) const {
    constexpr int most_steps = 2000;
    const auto multiply = [this](const Vector& vector, Vector& product) {
        multiply_by_prior(vector, product);
        multiply_by_games(vector, product);
    };
    return solve_by_conjugate_gradients(multiply,
                                        std::bind_front(&WalkPosterior::solve_alone, this),
                                        std::move(right), tolerance, most_steps);
}

WalkPosterior::Vector WalkPosterior::variances_alone() const {
    Vector variances(size());
    double after = 0;
    for (std::size_t at = size(); at-- > 0;) {
        const double share = ties_[at] * inverse_pivots_[at];
        variances[at] = after = inverse_pivots_[at] + share * share * after;
    }
    return variances;
}

WalkPosterior::Movement WalkPosterior::movement_of_starts() const {
    const Vector variances = variances_alone();
    Movement movement;
    for (int player = 0; player < players(); ++player) {
        movement.squares += std::pow(start_in(values_, player), 2);
        movement.freedom += 1 - start_precision_ * variances[first_of(player)];
    }
    return movement;
}

WalkPosterior::Movement WalkPosterior::movement_of_changes() const {
    const Vector variances = variances_alone();
    Movement movement;
    for (std::size_t at = 0; at < advantage_index(); ++at) {
        if (ties_[at] > 0) {
            const double change = values_[at + 1] - values_[at];
            const double kept = 1 - ties_[at] * inverse_pivots_[at];
            movement.squares += change * change * months_in_year / (months_[at + 1] - months_[at]);
            movement.freedom += kept - ties_[at] * kept * kept * variances[at + 1];
        }
    }
    return movement;
}

WalkPosterior::Vector WalkPosterior::draw_score(Random& random) const {
    const auto draw = [&](double variance) {
        return std::copysign(std::sqrt(variance), random.unit() - 0.5);
    };
    Vector score(size());
    for (const Game& game : games_) {
        add_to_players(game, draw(game.weight), score);
    }
    for (std::size_t at = 0; at < advantage_index(); ++at) {
        const double pull = draw(ties_[at]);
        score[at] += pull;
        score[at + 1] -= pull;
    }
    for (int player = 0; player < players(); ++player) {
        const double pull = draw(start_precision_);
        score[first_of(player)] += pull;
        score[company_index()] -= pull * company_[player];
    }
    score[company_index()] += draw(company_precision);
    score[advantage_index()] += draw(advantage_precision_);
    score[learning_index()] += draw(learning_precision);
    return score;
}

} // namespace hexarena
