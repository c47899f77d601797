#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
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

/// What the solver may spend, and what it has spent. One budget can cover several searches.
struct Budget {
    /// Work counts elementary steps, about a hundred million a second, the same on any machine.
    std::int64_t most_work = std::numeric_limits<std::int64_t>::max();
    SearchDeadline deadline;
    /// For the positions that one solver remembers.
    std::size_t most_bytes = std::size_t{1} << 30;
    /// If set, called after each position.
    std::function<void(const Budget&)> on_progress;

    std::int64_t work = 0;
    std::int64_t positions = 0;
    bool is_out_of_memory = false;

    bool is_spent() const { return work >= most_work || is_out_of_memory || deadline.has_passed(); }
};

} // namespace hexarena
