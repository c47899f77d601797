#pragma once

#include <chrono>

namespace hexarena {

using Seconds = std::chrono::duration<double>;

/// Stands for no time limit. It is finite, so arithmetic with it is safe.
inline constexpr Seconds forever{1e9};

/// The time on the monotonic clock, from an arbitrary start.
inline Seconds steady_now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

} // namespace hexarena
