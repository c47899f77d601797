#pragma once

#include <poll.h>
#include <span>

#include "lib/core/seconds.hpp"

namespace hexarena {

/// One limit, on the monotonic clock, for any number of waits: output that trickles in does not
/// postpone it. Time in which this process could not run, because it was suspended or the machine
/// stalled, is not counted, since nobody can tell when within it an answer came.
class Deadline {
public:
    explicit Deadline(Seconds limit) : limit_(limit) {}

    Seconds limit() const { return limit_; }
    Seconds elapsed() const { return std::chrono::steady_clock::now() - start_ - stalled_; }

    /// What had elapsed when the last wait ended: the moment at which an answer was there.
    Seconds last_wake() const { return last_wake_; }

    /// Waits until a descriptor is ready, or returns false once the limit has passed.
    bool wait(std::span<pollfd> descriptors);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Seconds limit_;
    Seconds stalled_{};
    Seconds last_wake_{};
};

} // namespace hexarena
