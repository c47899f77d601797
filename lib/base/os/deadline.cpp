#include "lib/base/os/deadline.hpp"

#include <cerrno>
#include <fcntl.h>
#include <sys/eventfd.h>
#include <unistd.h>

namespace hexarena {

bool Deadline::wait(std::span<pollfd> descriptors, Seconds longest) {
    // The wait is cut into slices, because a slice that ends late reveals a stall. Of a stall that
    // goes unnoticed, no more than the sum of these two is counted.
    constexpr Seconds longest_slice{0.005};
    constexpr Seconds least_stall{0.005};
    const auto has_time = [this] {
        limit_ += control_ != nullptr ? control_->take_extension() : Seconds(0);
        return !has_passed();
    };
    for (const Seconds end = counted_ + longest; has_time() && counted_ < end;) {
        const auto slice = std::chrono::ceil<std::chrono::milliseconds>(
            std::min(limit_ - last_wake(), longest_slice));
        const int ready =
            ::poll(descriptors.data(), descriptors.size(), static_cast<int>(slice.count()));
        if (ready < 0 && errno != EINTR) {
            throw_system_error("cannot wait for a process");
        }
        const Seconds slept = elapsed() - last_wake();
        // A slice without an answer counts even if it ends late, so every deadline does pass.
        const Seconds unanswered = ready == 0 ? Seconds(slice) : Seconds(0);
        const bool is_held = control_ != nullptr && control_->is_held();
        const Seconds counted = is_held                       ? Seconds(0)
                                : slept > slice + least_stall ? unanswered
                                                              : slept;
        counted_ += counted;
        stalled_ += slept - counted;
        if (ready > 0) {
            return true;
        }
    }
    return false;
}

Cancellation::Cancellation() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (!event_) {
        throw_system_error("cannot make an event descriptor");
    }
}

void Cancellation::trigger() const {
    ::eventfd_write(event_.get(), 1);
}

void Cancellation::reset() const {
    eventfd_t count = 0;
    ::eventfd_read(event_.get(), &count);
}

void Cancellation::follow(const Cancellation& other) {
    timing_ = other.timing_;
    if (::dup3(other.descriptor(), descriptor(), O_CLOEXEC) < 0) {
        throw_system_error("cannot copy an event descriptor");
    }
}

bool Cancellation::is_triggered() const {
    pollfd watched{event_.get(), POLLIN, 0};
    return ::poll(&watched, 1, 0) > 0;
}

} // namespace hexarena
