#pragma once

// The posterior of Whole-History Rating, and its linear algebra. All is in logits.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/whole_history.hpp"

namespace hexarena {

/// The variables are the months of each player's walk, player by player, and then the advantage,
/// the factor of the players' company and that of the learning curve.
class WalkPosterior {
public:
    using Vector = std::vector<double>;

    /// Starts at the mode of the prior. `advantage` fixes that variable, in Elo.
    WalkPosterior(int players, std::span<const TimedGame> games, std::optional<double> advantage);

    std::size_t size() const { return values_.size(); }
    std::size_t advantage_index() const { return size() - 3; }
    std::size_t company_index() const { return size() - 2; }
    std::size_t learning_index() const { return size() - 1; }
    int players() const { return static_cast<int>(starts_.size()) - 1; }
    std::size_t game_count() const { return games_.size(); }

    /// A player's variables are those from `first_of` to `last_of`, both included.
    std::size_t first_of(int player) const { return starts_[player]; }
    std::size_t last_of(int player) const { return starts_[player + 1] - 1; }
    int month_of(std::size_t variable) const { return months_[variable]; }
    int games_until(std::size_t variable) const { return games_until_[variable]; }
    /// The learning curve, without its factor, after the games of a variable's month.
    double experience_of(std::size_t variable) const { return experience_[variable]; }

    /// The rating at a variable of a walk, given the values of all variables.
    double rating_in(const Vector& values, std::size_t variable) const {
        return values[variable] + values[learning_index()] * experience_[variable];
    }
    const Vector& values() const { return values_; }

    /// Sets the standard deviations of the walks' starts and of their change in a year.
    void set_prior(double spread, double drift);

    /// Makes the games that were not played count or not. At first they count.
    void count_unplayed(bool counts) { counts_unplayed_ = counts; }

    /// Averages each game's likelihood over the present uncertainty of its players. Repeated
    /// between steps, it leads to the posterior's mean, where the steps alone lead to its mode.
    void allow_for_uncertainty();

    /// Expects each walk to start at a fitted multiple of the player's company: the mean strength
    /// of the opponents, times that player's entry of `weights`. Each call moves the company
    /// halfway to its present value.
    void allow_for_company(std::span<const double> weights);

    /// Takes one step of Newton's method, and returns the largest change of a variable.
    double improve();

    /// How far the walks have moved, against how far the games could show them to.
    struct Movement {
        double squares = 0; ///< Of the starts, or of the changes per year.
        double freedom = 0; ///< The number of those that the games determine, in effect.
    };
    Movement movement_of_starts() const;
    Movement movement_of_changes() const;

    // The rest is about the information matrix H at the last step's starting point.

    /// Solves H x = `right` by conjugate gradients, to a relative `tolerance`.
    Vector solve(Vector right, double tolerance) const;

    /// Solves it as if each player's opponents were known. That makes H tridiagonal.
    void solve_alone(const Vector& right, Vector& solution) const;

    /// The variance of each variable of a walk under that assumption.
    Vector variances_alone() const;

    /// A random vector whose covariance is H.
    Vector draw_score(Random& random) const;

private:
    struct Game {
        std::uint32_t first = 0; ///< The variables of the two players.
        std::uint32_t second = 0;
        float experience_lead = 0;
        float weight = 0; ///< p (1 - p)
        float first_score = 0;
        bool was_played = true;
        bool has_seats = true;
    };

    void lay_out_walks(std::span<const TimedGame> games);
    bool counts(const Game& game) const { return counts_unplayed_ || game.was_played; }
    double damping_of(std::size_t game) const { return damping_.empty() ? 1 : damping_[game]; }
    double start_in(const Vector& values, int player) const;
    double lead_in(const Vector& values, const Game& game) const;
    void add_to_players(const Game& game, double amount, Vector& sum) const;
    void multiply_by_prior(const Vector& vector, Vector& product) const;
    void multiply_by_games(const Vector& vector, Vector& sum) const;
    Vector offset_from_prior(const Vector& values) const;
    double log_density(const Vector& values) const;
    Vector linearise();

    std::vector<std::size_t> starts_; ///< Each player's first variable, and then the end.
    std::vector<int> months_;
    std::vector<int> games_until_;
    std::vector<float> experience_;
    std::vector<Game> games_;
    bool counts_unplayed_ = true;
    std::vector<float> damping_; ///< The factor of each game's lead; empty if all are 1.
    Vector company_;             ///< Of each player.
    Vector values_;
    double prior_advantage_ = 0;
    double advantage_precision_ = 0;
    double start_precision_ = 0;
    /// The precision of the change from each variable to the next; 0 at the end of a walk.
    Vector ties_;
    Vector inverse_pivots_; ///< Of the tridiagonal matrix's LDL' factors.
};

} // namespace hexarena
