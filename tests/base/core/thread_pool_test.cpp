#include <atomic>
#include <latch>

#include <gtest/gtest.h>

#include "lib/base/core/error.hpp"
#include "lib/base/core/thread_pool.hpp"

namespace hexarena {
namespace {

TEST(ThreadPool, RunsTasksSideBySideAndFinishesAllBeforeItGoes) {
    std::atomic<int> done = 0;
    std::latch both(2);
    {
        ThreadPool pool(2);
        for (int task = 0; task < 100; ++task) {
            pool.run([&, task] {
                if (task < 2) {
                    both.arrive_and_wait();
                }
                ++done;
            });
        }
    }
    EXPECT_EQ(done, 100);
}

TEST(ThreadPool, PassesOnAnExceptionWithOrWithoutThreads) {
    for (const std::size_t threads : {0, 1}) {
        EXPECT_THROW(ThreadPool(threads).run([] { throw Error("stop"); }).get(), Error);
    }
}

} // namespace
} // namespace hexarena
