#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <poll.h>
#include <span>

#include "lib/base/core/error.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

class Cancellation;

/// One limit, on the monotonic clock, for any number of waits: output that trickles in does not
/// postpone it. Time in which this process could not run, because it was suspended or the machine
/// stalled, is not counted, since nobody can tell when within it an answer came.
class Deadline {
public:
    explicit Deadline(Seconds limit) : limit_(limit) {}

    Seconds limit() const { return limit_; }
    Seconds elapsed() const {
        return std::chrono::steady_clock::now() - start_ - stalled_ - discount();
    }

    /// What had elapsed when the last wait ended: the moment at which an answer was there.
    Seconds last_wake() const { return counted_ - discount(); }

    bool has_passed() const { return last_wake() >= limit_; }

    /// Waits until a descriptor is ready, or returns false once the limit or `longest` has passed.
    bool wait(std::span<pollfd> descriptors, Seconds longest = forever);

    /// Its waits from now on are held and extended as `control` says, unless that is null.
    void obey(const Cancellation* control) { control_ = control; }

    /// Leaves out time in which the awaited program could not run either. It may be negative, to
    /// correct an estimate.
    void excuse(Seconds span) { excused_ += span; }

private:
    /// A busy machine holds up both programs at once, and that time is left out only once.
    Seconds discount() const { return std::clamp(excused_ - stalled_, Seconds(0), counted_); }

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Seconds limit_;
    Seconds stalled_{};
    Seconds counted_{}; ///< Up to the end of the last wait, without the stalls.
    Seconds excused_{};
    const Cancellation* control_ = nullptr;
};

/// Thrown by a wait whose `Cancellation` was triggered.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// Lets one thread end the present and future waits of others, and hold or extend the deadlines
/// that obey it.
class Cancellation {
public:
    Cancellation();

    void trigger() const;

    /// Undoes any triggering.
    void reset() const;

    bool is_triggered() const;

    /// While it is held, no time counts.
    void hold(bool is_held) const { timing_->is_held = is_held; }
    bool is_held() const { return timing_->is_held; }

    /// Moves the limit of the next deadline that looks, once. The span may be negative.
    void extend(Seconds span) const { timing_->extension += span.count(); }
    Seconds take_extension() const { return Seconds(timing_->extension.exchange(0)); }

    /// From now on it is the same as `other`: what is done to either affects both.
    void follow(const Cancellation& other);

    /// Readable once triggered.
    int descriptor() const { return event_.get(); }

private:
    struct Timing {
        std::atomic<bool> is_held = false;
        std::atomic<double> extension = 0;
    };

    Descriptor event_;
    std::shared_ptr<Timing> timing_ = std::make_shared<Timing>();
};

} // namespace hexarena
