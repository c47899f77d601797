#pragma once

#include <poll.h>
#include <span>

#include "lib/core/error.hpp"
#include "lib/core/seconds.hpp"
#include "lib/os/descriptor.hpp"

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

/// Thrown by a wait whose `Cancellation` was triggered.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// Lets one thread end the present and future waits of others.
class Cancellation {
public:
    Cancellation();

    void trigger() const;

    /// Undoes any triggering.
    void reset() const;

    /// Readable once triggered.
    int descriptor() const { return event_.get(); }

private:
    Descriptor event_;
};

} // namespace hexarena
