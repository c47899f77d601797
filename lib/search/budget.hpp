#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

namespace hexarena {

/// The time at which a search must stop. A default deadline never passes and never reads the clock.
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

    /// Returns the deadline at which `share` of the remaining time will have passed.
    SearchDeadline after_share(double share) const {
        return is_set() ? in(share * seconds_left()) : *this;
    }

private:
    using Clock = std::chrono::steady_clock;
    using Span = std::chrono::duration<double>;

    Clock::time_point end_ = Clock::time_point::max();
};

/// The solver's limits on work, time and memory, and the amounts used so far. Several searches can
/// share one budget.
struct Budget {
    /// The limit on work, which counts elementary steps and is the same on every machine. The
    /// solver does about a hundred million steps a second.
    std::int64_t most_work = std::numeric_limits<std::int64_t>::max();
    SearchDeadline deadline;
    /// The limit on memory for the positions that one solver stores.
    std::size_t most_bytes = std::size_t{1} << 30;
    /// If set, this is called after each new position is expanded.
    std::function<void(const Budget&)> on_progress;

    std::int64_t work = 0;
    std::int64_t positions = 0;
    bool is_out_of_memory = false;

    bool is_spent() const { return work >= most_work || is_out_of_memory || deadline.has_passed(); }
};

} // namespace hexarena
