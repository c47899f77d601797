#include "lib/os/deadline.hpp"

#include <algorithm>
#include <cerrno>

#include "lib/os/descriptor.hpp"

namespace hexarena {

bool Deadline::wait(std::span<pollfd> descriptors) {
    // Sleeping in slices is what shows a stall: a slice that ends far too late.
    constexpr Seconds longest_slice{0.05};
    constexpr Seconds least_stall{0.05};
    while (last_wake_ < limit_) {
        const auto slice = std::chrono::ceil<std::chrono::milliseconds>(
            std::min(limit_ - last_wake_, longest_slice));
        const int ready =
            ::poll(descriptors.data(), descriptors.size(), static_cast<int>(slice.count()));
        if (ready < 0 && errno != EINTR) {
            throw_system_error("cannot wait for a process");
        }
        const Seconds slept = elapsed() - last_wake_;
        (slept > slice + least_stall ? stalled_ : last_wake_) += slept;
        if (ready > 0) {
            return true;
        }
    }
    return false;
}

} // namespace hexarena
