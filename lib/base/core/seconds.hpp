#pragma once

#include <chrono>

namespace hexarena {

using Seconds = std::chrono::duration<double>;

/// Stands for no time limit. It is finite, so arithmetic with it is safe.
inline constexpr Seconds forever{1e9};

} // namespace hexarena
