#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <sys/types.h>
#include <thread>

#include "lib/base/core/confinement.hpp"
#include "lib/base/process/guard.hpp"

namespace hexarena {

/// Samples what the processes below a guard use, on a thread of its own, and kills them all once
/// they pass the limit on memory or on their number. It looks twenty times a second if there is a
/// limit, and otherwise ever more rarely.
class ResourceWatch {
public:
    /// `child` must outlive this object.
    ResourceWatch(const GuardedChild& child, const Confinement& limits);

    /// The use so far, including a sample taken now.
    ResourceUse usage();

    /// Why the processes were killed, as in "was killed for using 310 MB ..."; empty if they were
    /// not.
    std::string breach();

private:
    void watch(const std::stop_token& stop);
    void sample();

    const GuardedChild& child_;
    Seconds earlier_time_;
    int most_megabytes_;
    int most_processes_;
    int helpers_; ///< The sandbox's own processes, which are not the program's.

    std::mutex mutex_;
    std::condition_variable_any sleeper_;
    ResourceUse usage_;
    std::string breach_;
    std::jthread thread_;
};

} // namespace hexarena
