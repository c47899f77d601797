#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace hexarena {

/// Adds terms to the sums of both players of each matchup, with the rounding of plain `+=`. The
/// sums are complete once this object is gone.
///
/// Matchups are sorted by their lower player, whose sum is therefore held in a variable. Otherwise
/// every addition would wait for the one before it to pass through memory.
class PlayerSums {
public:
    /// `sums` must not be empty.
    explicit PlayerSums(std::span<double> sums) : sums_(sums), held_(sums[0]) {}
    PlayerSums(const PlayerSums&) = delete;
    PlayerSums& operator=(const PlayerSums&) = delete;
    ~PlayerSums() { sums_[holder_] = held_; }

    /// The two players must differ, here and in `transfer`.
    void add_to_both(int first, int second, double term) {
        hold(std::min(first, second));
        held_ += term;
        sums_[std::max(first, second)] += term;
    }

    /// Adds `term` for `first`, and subtracts it for `second`.
    void transfer(int first, int second, double term) {
        // There is no branch, since which of them is lower cannot be predicted.
        const double for_lower = term * std::copysign(1.0, second - first);
        hold(std::min(first, second));
        held_ += for_lower;
        sums_[std::max(first, second)] -= for_lower;
    }

private:
    void hold(int player) {
        if (player != holder_) [[unlikely]] {
            sums_[holder_] = held_;
            holder_ = player;
            held_ = sums_[player];
        }
    }

    std::span<double> sums_;
    int holder_ = 0;
    double held_;
};

} // namespace hexarena
