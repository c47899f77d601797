#include "formats/games/second_thread.hpp"

#include <system_error>
#include <utility>

namespace hexarena {

std::future<void> SecondThread::run(std::packaged_task<void()> task) {
    std::future<void> done = task.get_future();
    if (!thread_.joinable()) {
        try {
            thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
        } catch (const std::system_error&) {
            task();
            return done;
        }
    }
    const std::lock_guard lock(mutex_);
    task_ = std::move(task);
    has_task_.notify_one();
    return done;
}

void SecondThread::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_task_.wait(lock, stop, [this] { return task_.valid(); })) {
        std::packaged_task<void()> task = std::move(task_);
        lock.unlock();
        task();
        lock.lock();
    }
}

} // namespace hexarena
