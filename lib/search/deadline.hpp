#pragma once

#include <algorithm>
#include <chrono>

namespace hexarena {

/// A moment at which to stop searching. By default it never comes, and the clock is never read.
class Deadline {
public:
    Deadline() = default;

    static Deadline in(double seconds) {
        constexpr double ten_years = 3e8;
        Deadline deadline;
        deadline.end_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                           Span(std::min(seconds, ten_years)));
        return deadline;
    }

    bool is_set() const { return end_ != Clock::time_point::max(); }
    bool has_passed() const { return is_set() && Clock::now() >= end_; }

    /// The deadline after this share of the time that is left.
    Deadline after_share(double share) const {
        return is_set() ? in(share * Span(end_ - Clock::now()).count()) : *this;
    }

private:
    using Clock = std::chrono::steady_clock;
    using Span = std::chrono::duration<double>;

    Clock::time_point end_ = Clock::time_point::max();
};

} // namespace hexarena
