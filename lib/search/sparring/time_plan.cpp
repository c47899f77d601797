#include "lib/search/sparring/time_plan.hpp"

#include <algorithm>

namespace hexarena {
namespace {

/// These seconds are never spent, since a busy machine can delay a process for several time slices.
constexpr double main_reserve = 0.25;
constexpr double period_reserve = 0.035;

double share_of_period(double seconds, int moves) {
    return std::max(0.0, 0.7 * (seconds - period_reserve) / moves);
}

} // namespace

TimePlan::TimePlan(const TimeTerms& terms) : terms_(terms) {
    restart();
}

void TimePlan::restart() {
    left_ = terms_ ? std::optional(terms_->main) : std::nullopt;
    moves_left_ = 0;
    start_period_if_due();
}

void TimePlan::correct(double seconds, int moves) {
    left_ = seconds;
    moves_left_ = moves;
    start_period_if_due();
}

std::optional<double> TimePlan::allowance(int empty_cells) const {
    if (!left_) {
        return std::nullopt;
    }
    if (moves_left_ > 0) {
        return share_of_period(*left_, moves_left_);
    }
    const TimeTerms terms = terms_.value_or(TimeTerms{});
    const double usable = std::max(0.0, *left_ - std::min(main_reserve, 0.8 * *left_ + 0.01));
    const double moves_to_plan_for = 4 + empty_cells / 5.0;
    const double share = std::min(usable / moves_to_plan_for + 0.7 * terms.increment, usable / 3);
    if (terms.period_moves > 0) {
        return std::max(share, share_of_period(terms.period, terms.period_moves));
    }
    return share;
}

void TimePlan::charge(double seconds) {
    if (!left_) {
        return;
    }
    *left_ += (terms_ ? terms_->increment : 0) - seconds;
    if (moves_left_ == 1) {
        left_ = 0;
    }
    moves_left_ = std::max(0, moves_left_ - 1);
    start_period_if_due();
}

void TimePlan::start_period_if_due() {
    if (terms_ && terms_->period_moves > 0 && moves_left_ == 0 && *left_ <= 0) {
        *left_ += terms_->period;
        moves_left_ = terms_->period_moves;
    }
}

} // namespace hexarena
