#include "lib/python/long_work.hpp"

#include <atomic>
#include <chrono>
#include <cxxabi.h>
#include <exception>
#include <future>
#include <thread>
#include <unistd.h>

#include "lib/python/bindings.hpp"

namespace hexarena {
namespace {

/// At exit, Python before 3.14 ends a daemon thread that asks for the GIL by unwinding its stack.
/// That would release Python's objects without the GIL, so the thread sleeps instead. pybind11's
/// guards are no use here: they look up state that may already be gone.
void take_gil(PyThreadState* state) {
    try {
        PyEval_RestoreThread(state);
    } catch (const abi::__forced_unwind&) {
        for (;;) {
            ::pause();
        }
    }
}

} // namespace

void run_without_gil(const std::function<void(const StopRequest&)>& work) {
    using SteadyClock = std::chrono::steady_clock;
    // Taking the GIL from a busy thread costs 5 ms.
    static constexpr std::chrono::milliseconds interval(50);
    const std::thread::id caller = std::this_thread::get_id();
    SteadyClock::time_point next_look = SteadyClock::now() + interval;
    std::exception_ptr raised;
    std::atomic<bool> is_stopped = false;
    PyThreadState* const state = PyEval_SaveThread();
    const StopRequest stop_request = [&] {
        if (!is_stopped && std::this_thread::get_id() == caller &&
            SteadyClock::now() >= next_look) {
            take_gil(state);
            if (PyErr_CheckSignals() != 0) {
                raised = std::make_exception_ptr(py::error_already_set());
                is_stopped = true;
            }
            PyEval_SaveThread();
            next_look = SteadyClock::now() + interval;
        }
        return is_stopped ? Interrupts::Request::stop_now : Interrupts::Request::none;
    };
    try {
        work(stop_request);
    } catch (const abi::__forced_unwind&) {
        throw;
    } catch (...) {
        raised = raised ? raised : std::current_exception();
    }
    take_gil(state);
    if (raised) {
        std::rethrow_exception(raised);
    }
}

void run_abandonable(std::function<void(const StopRequest&)> work) {
    const auto request = std::make_shared<std::atomic<Interrupts::Request>>();
    std::packaged_task<void()> task(
        [request, own = std::move(work)] { own([request] { return request->load(); }); });
    std::future<void> end = task.get_future();
    std::thread(std::move(task)).detach();
    run_without_gil([&](const StopRequest& stop_request) {
        while (end.wait_for(Seconds(0.02)) != std::future_status::ready) {
            if (*request = stop_request(); *request != Interrupts::Request::none) {
                end.wait_for(Seconds(0.3)); // Most work ends now, and removes its drafts.
                return;
            }
        }
        end.get();
    });
}

} // namespace hexarena
