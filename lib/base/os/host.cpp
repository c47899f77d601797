#include "lib/base/os/host.hpp"

#include <algorithm>
#include <array>
#include <linux/magic.h>
#include <random>
#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/vfs.h>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {

std::string host_name() {
    utsname system{};
    ::uname(&system);
    return system.nodename;
}

std::string unique_name() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

std::vector<int> available_cpus() {
    cpu_set_t set;
    if (::sched_getaffinity(0, sizeof set, &set) != 0) {
        throw_system_error("cannot list the processors");
    }
    std::vector<int> cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(cpu, &set)) {
            cpus.push_back(cpu);
        }
    }
    return cpus;
}

void pin_thread(std::span<const int> cpus) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (const int cpu : cpus) {
        CPU_SET(cpu, &set);
    }
    if (::sched_setaffinity(0, sizeof set, &set) != 0) {
        throw_system_error("cannot pin a game to its processors");
    }
}

void reserve_descriptors(std::size_t count) {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::max<rlim_t>(limit.rlim_cur, count);
    if (::setrlimit(RLIMIT_NOFILE, &limit) != 0) {
        throw UsageError(fmt::format("this run may need {} open files and the limit is {}; lower "
                                     "the concurrency or raise the limit (ulimit -n)",
                                     count, limit.rlim_max));
    }
}

void allow_more_descriptors(std::size_t count) {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur += std::min<rlim_t>(count, limit.rlim_max - limit.rlim_cur);
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

void lower_thread_priority() {
    // On Linux this concerns one thread. It then gets about a thirtieth of a busy processor.
    constexpr int steps = 15;
    ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + steps);
}

bool is_on_local_disk(const std::filesystem::path& path) {
    constexpr std::array<unsigned long, 6> local_kinds{EXT4_SUPER_MAGIC,  XFS_SUPER_MAGIC,
                                                       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
                                                       TMPFS_MAGIC,       OVERLAYFS_SUPER_MAGIC};
    struct statfs system{};
    return ::statfs(path.c_str(), &system) == 0 &&
           std::ranges::count(local_kinds, static_cast<unsigned long>(system.f_type)) > 0;
}

} // namespace hexarena
