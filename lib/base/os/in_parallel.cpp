#include "lib/base/os/in_parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace hexarena {

void in_parallel(std::size_t count, int threads, const StopRequest& stop_request,
                 const std::function<void(std::size_t, const Cancellation&)>& work) {
    const Cancellation cancellation;
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> runners(std::min<std::size_t>(threads, count));
    for (std::future<void>& runner : runners) {
        runner = std::async(std::launch::async, [&] {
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
