#pragma once

#include <csignal>
#include <cstddef>
#include <functional>

#include "lib/base/core/seconds.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

/// While it lives, SIGINT, SIGTERM and SIGHUP are requests to stop, which the program polls with
/// `request`. Make it before any thread, so that they all leave the signals to it.
class Interrupts {
public:
    enum class Request {
        none,
        wind_down, ///< The first Ctrl-C.
        stop_now,  ///< The second, or either of the other signals.
    };

    Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts();

    /// The strongest request so far.
    Request request();

    /// 128 + the last signal that `request` saw, or 0 if it saw none.
    int exit_status() const { return signal_ == 0 ? 0 : 128 + signal_; }

private:
    sigset_t previous_mask_{};
    Descriptor signals_;
    Request request_ = Request::none;
    int signal_ = 0;
};

/// Long work calls this often, on its own thread, to learn whether it should stop.
using StopRequest = std::function<Interrupts::Request()>;

/// Whether a request to stop has come that no `Interrupts` has looked at yet.
bool is_interrupt_pending();

/// Sleeps for `delay`. Throws `Cancelled` on a request to stop.
void wait_unless_interrupted(Seconds delay, const StopRequest& stop_request);

/// Calls `work` for each number below `count`, on up to `threads` threads, while this one watches
/// for a request to stop. That triggers the cancellation, which `work` answers by throwing
/// `Cancelled`. An exception from `work` is passed on.
void in_parallel(std::size_t count, int threads, const StopRequest& stop_request,
                 const std::function<void(std::size_t, const Cancellation&)>& work);

} // namespace hexarena
