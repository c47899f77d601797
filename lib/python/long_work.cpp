#include "lib/python/long_work.hpp"

#include <atomic>
#include <chrono>
#include <cxxabi.h>
#include <exception>
#include <future>
#include <thread>

#include "lib/python/bindings.hpp"

namespace hexarena {

void run_without_gil(const std::function<void(const StopRequest&)>& work) {
    using SteadyClock = std::chrono::steady_clock;
    // Taking the GIL from a busy thread costs 5 ms.
    static constexpr std::chrono::milliseconds interval(50);
    const std::thread::id caller = std::this_thread::get_id();
    SteadyClock::time_point next_look = SteadyClock::now() + interval;
    std::exception_ptr raised;
    std::atomic<bool> is_stopped = false;
    const StopRequest stop_request = [&] {
        if (!is_stopped && std::this_thread::get_id() == caller &&
            SteadyClock::now() >= next_look) {
            const py::gil_scoped_acquire gil;
            if (PyErr_CheckSignals() != 0) {
                raised = std::make_exception_ptr(py::error_already_set());
                is_stopped = true;
            }
            next_look = SteadyClock::now() + interval;
        }
        return is_stopped ? Interrupts::Request::stop_now : Interrupts::Request::none;
    };
    // Not `gil_scoped_release`. At exit Python ends a daemon thread that asks for the GIL by
    // unwinding its stack, which would abort the process within a destructor.
    PyThreadState* const state = PyEval_SaveThread();
    try {
        work(stop_request);
    } catch (const abi::__forced_unwind&) {
        throw;
    } catch (...) {
        raised = raised ? raised : std::current_exception();
    }
    PyEval_RestoreThread(state);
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
