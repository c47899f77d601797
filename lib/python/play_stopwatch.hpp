#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <sys/syscall.h>
#include <thread>
#include <unistd.h>

#include "lib/base/os/deadline.hpp"
#include "lib/python/bindings.hpp"

namespace hexarena {

/// Times the calls of Python functions on the thread that makes it, which must not hold the GIL
/// when it destroys it. As with an engine, time in which the process was
/// suspended or the thread waited for a processor is left out.
class Stopwatch {
public:
    /// How long after its limit a call is broken off.
    static constexpr Seconds grace{1};

    /// A call is broken off by raising the class `overdue` in it, which must outlive this object.
    explicit Stopwatch(py::handle overdue);

    struct TimedCall {
        py::object returned; ///< Null if the call was broken off.
        Seconds spent{};
    };

    /// Throws `py::error_already_set` for any other exception of the function. No time counts while
    /// `control` is held.
    TimedCall call(py::handle function, py::handle arguments, Seconds limit,
                   const Cancellation& control);

private:
    using Moment = std::chrono::steady_clock::time_point;

    void watch(const std::stop_token& stop);
    Seconds elapsed();
    Seconds waited_in_call() const;
    bool is_overdue();

    py::handle overdue_;
    unsigned long caller_ = PyThread_get_thread_ident();
    pid_t thread_ = static_cast<pid_t>(::syscall(SYS_gettid));
    std::mutex mutex_;
    std::condition_variable_any stopped_;
    std::optional<Seconds> limit_;         ///< Set during a call.
    std::optional<Seconds> waited_before_; ///< Set if the call's waits are left out.
    const Cancellation* control_ = nullptr;
    Moment last_look_;
    Seconds counted_{};
    bool has_raised_ = false; ///< Guarded by the GIL.
    std::jthread watcher_;
};

} // namespace hexarena
