#include <gtest/gtest.h>

#include "lib/event/executors/slurm/avoided_nodes.hpp"
#include "lib/event/executors/slurm/memory_kills_and_suspensions.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena {
namespace {

using enum AvoidedNodes::Verdict;

TEST(AvoidedNodes, ExcusesOnlyTasksSubmittedBeforeTheNodeWasKnownToBeBad) {
    AvoidedNodes nodes;
    EXPECT_EQ(nodes.note_failure("n1", "a", 1, 3), now_avoided);
    EXPECT_EQ(nodes.note_failure("n1", "a", 2, 4), excused);
    EXPECT_EQ(nodes.note_failure("n1", "a", 3, 4), counts);
}

TEST(AvoidedNodes, ClearsANodeOnceTheEngineHasPlayedThere) {
    AvoidedNodes nodes;
    nodes.note_failure("n1", "a", 1, 2);
    nodes.note_failure("n2", "a", 1, 2);
    nodes.note_game("n1", {{"b", "c"}});
    EXPECT_EQ(nodes.avoided(), "n1,n2");
    nodes.note_game("n1", {{"b", "a"}});
    EXPECT_EQ(nodes.avoided(), "n2");
}

TEST(MemoryKills, ReadsEitherVersionOfControlGroups) {
    for (const auto& [groups, counter] :
         {std::pair("0::/slurm/job_1\n", "slurm/job_1/memory.events"),
          std::pair("5:cpu:/x\n4:memory:/slurm/job_1\n0::/\n",
                    "memory/slurm/job_1/memory.oom_control")}) {
        const test::Sandbox root;
        const std::string file = std::string("sys/fs/cgroup/") + counter;
        root.write("proc/self/cgroup", groups);
        root.write(file, "oom_kill_disable 0\noom_kill 2\n");
        MemoryKills kills(root.path());
        EXPECT_FALSE(kills.happened());
        root.write(file, "oom_kill_disable 0\noom_kill 3\n");
        EXPECT_TRUE(kills.happened());
        EXPECT_FALSE(kills.happened());
    }
}

} // namespace
} // namespace hexarena
