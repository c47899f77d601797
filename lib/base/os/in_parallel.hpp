#pragma once

#include <cstddef>
#include <functional>

#include "lib/base/os/deadline.hpp"
#include "lib/base/os/interrupts.hpp"

namespace hexarena {

/// Calls `work` for each number below `count`, on up to `threads` threads, while this one watches
/// for a request to stop. That triggers the cancellation, which `work` answers by throwing
/// `Cancelled`. An exception from `work` is passed on.
void in_parallel(std::size_t count, int threads, const StopRequest& stop_request,
                 const std::function<void(std::size_t, const Cancellation&)>& work);

} // namespace hexarena
