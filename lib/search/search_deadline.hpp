#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

namespace hexarena {

/// A moment at which to stop searching. By default it never comes, and the clock is never read.
class SearchDeadline {
public:
    SearchDeadline() = default;

    static SearchDeadline in(double seconds) {
        constexpr double ten_years = 3e8;
        SearchDeadline deadline;
        deadline.end_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                           Span(std::min(seconds, ten_years)));
        return deadline;
    }

    bool is_set() const { return end_ != Clock::time_point::max(); }
    bool has_passed() const { return is_set() && Clock::now() >= end_; }

    double seconds_left() const {
        return is_set() ? Span(end_ - Clock::now()).count()
                        : std::numeric_limits<double>::infinity();
    }

    /// The deadline after this share of the time that is left.
    SearchDeadline after_share(double share) const {
        return is_set() ? in(share * seconds_left()) : *this;
    }

private:
    using Clock = std::chrono::steady_clock;
    using Span = std::chrono::duration<double>;

    Clock::time_point end_ = Clock::time_point::max();
};

} // namespace hexarena
