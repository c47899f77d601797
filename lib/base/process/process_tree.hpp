#pragma once

// What /proc says of a process and its descendants. A process that ends meanwhile is left out.

#include <cstdint>
#include <filesystem>
#include <map>
#include <sys/types.h>
#include <vector>

#include "lib/base/core/seconds.hpp"

namespace hexarena {

/// Asks the kernel. Before glibc 2.25, `getpid` in a guard would remember the id of its parent.
pid_t own_process_id() noexcept;

/// Every process below `root`, each after its parent.
std::vector<pid_t> descendants_of(pid_t root);

/// What the scheduler has counted for a thread. A wait is added only once it has ended.
struct ThreadTimes {
    Seconds ran{};
    Seconds waited{}; ///< For a processor.
};

/// By the id of each thread of these processes. Empty if the kernel keeps no such counts.
std::map<pid_t, ThreadTimes> thread_times_of(const std::vector<pid_t>& processes);

/// Those of one thread. Zero if the kernel keeps no such counts.
ThreadTimes times_of_thread(pid_t thread);

/// Whether a thread is running, or waiting for a processor.
bool wants_processor(pid_t thread);

/// Whether any process below `root` has this file open for writing.
bool is_open_for_writing_below(pid_t root, const std::filesystem::path& file);

struct ProcessFigures {
    bool is_running = false; ///< False for one that has ended and has not been reaped.
    Seconds own_time{};      ///< Processor time, over all its threads.
    Seconds reaped_time{};   ///< That of the descendants that it has waited for.
    std::int64_t kilobytes = 0;
    std::int64_t peak_kilobytes = 0;
};

ProcessFigures figures_of(pid_t process);

/// Only that one of its figures, which is quicker.
Seconds reaped_time_of(pid_t process);

/// Its real memory, with each shared page divided among those who share it. This is slow to read.
std::int64_t proportional_kilobytes(pid_t process);

/// Stops every process below `root`, including any that is started meanwhile, and returns them.
std::vector<pid_t> stop_descendants(pid_t root);

/// Kills and reaps all below this process, which must be a subreaper with one thread. Returns false
/// if one is left that cannot be killed. It neither allocates nor locks, so a fork of a threaded
/// program may call it.
bool kill_own_descendants() noexcept;

} // namespace hexarena
