#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "lib/base/os/interrupts.hpp"

namespace hexarena {

/// Runs `work` on this thread, which must hold the GIL, and releases the GIL meanwhile. `work` must
/// call the `StopRequest` several times a second; a call is cheap, and any thread may make one. On
/// this thread it lets Python handle signals. Once a handler has raised an exception, as that of
/// Ctrl-C does, the request is `stop_now`, and the exception is raised here however `work` ends.
void run_without_gil(const std::function<void(const StopRequest&)>& work);

/// The same for work that may be slow to stop, as a large fit or a read from a pipe is. It runs on
/// a thread of its own, which after a request to stop is left to end by itself. So `work` must own
/// all that it uses, and hold no Python object.
void run_abandonable(std::function<void(const StopRequest&)> work);

/// Calls `run_abandonable`, and returns what `work` does.
template <typename Work>
auto result_of_abandonable(Work work) {
    const auto result = std::make_shared<std::optional<decltype(work(StopRequest()))>>();
    run_abandonable([result, own = std::move(work)](const StopRequest& stop_request) mutable {
        result->emplace(own(stop_request));
    });
    return std::move(**result);
}

} // namespace hexarena
