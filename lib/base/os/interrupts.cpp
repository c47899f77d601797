#include "lib/base/os/interrupts.hpp"

#include <atomic>
#include <future>
#include <sys/signalfd.h>
#include <thread>
#include <unistd.h>
#include <vector>

#include "lib/base/core/thread_pool.hpp"

namespace hexarena {

Interrupts::Interrupts() {
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    struct sigaction on_hangup{};
    ::sigaction(SIGHUP, nullptr, &on_hangup);
    if (on_hangup.sa_handler != SIG_IGN) { // as it is under nohup
        sigaddset(&watched, SIGHUP);
    }
    signals_ = Descriptor(::signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC));
    if (!signals_) {
        throw_system_error("cannot watch for signals");
    }
    ::pthread_sigmask(SIG_BLOCK, &watched, &previous_mask_);
}

Interrupts::~Interrupts() {
    request();
    ::pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

Interrupts::Request Interrupts::request() {
    signalfd_siginfo info{};
    while (::read(signals_.get(), &info, sizeof info) == sizeof info) {
        signal_ = static_cast<int>(info.ssi_signo);
        const bool gentle = signal_ == SIGINT && request_ == Request::none;
        request_ = gentle ? Request::wind_down : Request::stop_now;
    }
    return request_;
}

bool is_interrupt_pending() {
    sigset_t pending;
    ::sigpending(&pending);
    return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
}

void wait_unless_interrupted(Seconds delay, const StopRequest& stop_request) {
    for (const Deadline end(delay); end.elapsed() < delay;
         std::this_thread::sleep_for(Seconds(0.05))) {
        if (stop_request() != Interrupts::Request::none) {
            throw Cancelled();
        }
    }
}

void in_parallel(std::size_t count, int threads, const StopRequest& stop_request,
                 const std::function<void(std::size_t, const Cancellation&)>& work) {
    const Cancellation cancellation;
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> runners(std::min<std::size_t>(threads, count));
    ThreadPool pool(runners.size());
    for (std::future<void>& runner : runners) {
        runner = pool.run([&] {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index, cancellation);
            }
        });
    }
    for (std::future<void>& runner : runners) {
        while (runner.wait_for(Seconds(0.05)) != std::future_status::ready) {
            if (stop_request() != Interrupts::Request::none) {
                cancellation.trigger();
            }
        }
        runner.get();
    }
}

} // namespace hexarena
