#pragma once

#include <functional>

#include "lib/base/os/interrupts.hpp"

namespace hexarena {

/// Runs `work` on this thread, which must hold the GIL, and releases the GIL meanwhile. `work` must
/// call the `StopRequest` several times a second; a call is cheap, and any thread may make one. On
/// this thread it lets Python handle signals. Once a handler has raised an exception, as that of
/// Ctrl-C does, the request is `stop_now`, and the exception is raised here however `work` ends.
void run_without_gil(const std::function<void(const StopRequest&)>& work);

} // namespace hexarena
