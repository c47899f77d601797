#pragma once

#include <chrono>

namespace hexarena {

using Seconds = std::chrono::duration<double>;

/// Longer than anything is ever waited for, and still safe to do sums with.
inline constexpr Seconds forever{1e9};

} // namespace hexarena
