#include "lib/base/os/memory.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

TEST(FreeMemory, IsTheLeastShareOfTheMachineAndOfEachControlGroup) {
    const test::Sandbox root;
    EXPECT_EQ(free_share_of_memory(root.path()), 1);
    root.write("proc/meminfo", "MemTotal: 1000 kB\nMemFree: 10 kB\nMemAvailable: 750 kB\n");
    root.write("proc/self/cgroup", "0::/job/step\n");
    root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
    EXPECT_EQ(free_share_of_memory(root.path()), 0.75);

    root.write("sys/fs/cgroup/job/memory.max", "800\n");
    root.write("sys/fs/cgroup/job/memory.current", "700\n");
    root.write("sys/fs/cgroup/job/memory.stat", "anon 400\ninactive_file 300\n");
    EXPECT_EQ(free_share_of_memory(root.path()), 0.5);

    root.write("proc/self/cgroup", "4:memory:/job\n0::/\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "800\n");
    root.write("sys/fs/cgroup/memory/memory.usage_in_bytes", "600\n");
    EXPECT_EQ(free_share_of_memory(root.path()), 0.25);
}

} // namespace
} // namespace hexarena
