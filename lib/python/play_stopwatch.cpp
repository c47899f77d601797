#include "lib/python/play_stopwatch.hpp"

#include <algorithm>
#include <cxxabi.h>
#include <functional>
#include <utility>

#include "lib/base/process/process_tree.hpp"

namespace hexarena {
namespace {

constexpr Seconds look_interval{0.05};

PyObject* call_unless_exiting(py::handle function, py::handle arguments) {
    try {
        return PyObject_CallObject(function.ptr(), arguments.ptr());
    } catch (const abi::__forced_unwind&) {
        // At exit Python ends a daemon thread by unwinding it, and our destructors need the GIL.
        while (true) {
            ::pause();
        }
    }
}

} // namespace

Stopwatch::Stopwatch(py::handle overdue)
    : overdue_(overdue), watcher_(std::bind_front(&Stopwatch::watch, this)) {}

Stopwatch::TimedCall Stopwatch::call(py::handle function, py::handle arguments, Seconds limit,
                                     const Cancellation& control) {
    // Reading the scheduler's counts takes longer than a quick function, and a long limit can bear
    // the waits.
    const auto waited =
        limit < Seconds(300) ? std::optional(times_of_thread(thread_).waited) : std::nullopt;
    {
        const std::scoped_lock lock(mutex_);
        limit_ = limit;
        control_ = &control;
        waited_before_ = waited;
        counted_ = Seconds(0);
        last_look_ = std::chrono::steady_clock::now();
    }
    TimedCall timed{py::reinterpret_steal<py::object>(call_unless_exiting(function, arguments))};
    {
        const std::scoped_lock lock(mutex_);
        timed.spent = elapsed();
        if (timed.spent > Seconds(0.001)) {
            timed.spent -= std::min(timed.spent, waited_in_call());
        }
        limit_.reset();
    }
    if (std::exchange(has_raised_, false)) {
        PyThreadState_SetAsyncExc(caller_, nullptr);
    }
    if (!timed.returned) {
        if (PyErr_ExceptionMatches(overdue_.ptr()) == 0) {
            throw py::error_already_set();
        }
        PyErr_Clear();
    }
    return timed;
}

void Stopwatch::watch(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stopped_.wait_for(lock, stop, look_interval, [&] { return stop.stop_requested(); })) {
        if (is_overdue()) {
            lock.unlock();
            const py::gil_scoped_acquire gil;
            lock.lock();
            if (is_overdue()) {
                has_raised_ = true;
                PyThreadState_SetAsyncExc(caller_, overdue_.ptr());
            }
        }
    }
}

Seconds Stopwatch::elapsed() {
    const Moment now = std::chrono::steady_clock::now();
    const Seconds gap = now - std::exchange(last_look_, now);
    // The watcher looks far more often, unless it could not run or is waiting for the GIL.
    const bool was_stalled = gap > 10 * look_interval && counted_ <= limit_;
    return counted_ += control_->is_held() ? Seconds(0) : was_stalled ? look_interval : gap;
}

Seconds Stopwatch::waited_in_call() const {
    return waited_before_ ? times_of_thread(thread_).waited - *waited_before_ : Seconds(0);
}

bool Stopwatch::is_overdue() {
    return limit_ && elapsed() > *limit_ + grace + waited_in_call();
}

} // namespace hexarena
