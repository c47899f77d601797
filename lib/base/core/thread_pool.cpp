#include "lib/base/core/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace hexarena {

std::future<void> ThreadPool::run(std::function<void()> task) {
    std::packaged_task<void()> packaged(std::move(task));
    std::future<void> done = packaged.get_future();
    try {
        if (threads_.size() < most_threads_) {
            threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        }
    } catch (const std::system_error&) {
        most_threads_ = threads_.size();
    }
    if (threads_.empty()) {
        packaged();
        return done;
    }
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(packaged));
    has_tasks_.notify_one();
    return done;
}

void ThreadPool::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_tasks_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
        std::packaged_task<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }
}

void run_both(bool is_large, const std::function<void()>& one, const std::function<void()>& other) {
    if (!is_large) {
        one();
        other();
        return;
    }
    ThreadPool pool(1);
    std::future<void> rest = pool.run(other);
    one();
    rest.get();
}

} // namespace hexarena
