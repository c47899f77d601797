#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <sys/types.h>
#include <thread>

#include "lib/base/core/command_line.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/process/guard.hpp"
#include "lib/base/process/process_tree.hpp"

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

/// Follows how a program fares in the contest for processors, from the scheduler's counts. Time
/// that it spends waiting for one that others hold is left out of its deadlines. While processors
/// are short, it may not compute out of turn. Nothing is read for a request that is answered within
/// five milliseconds, unless the last one was held up.
class ProcessorWatch {
public:
    /// `child` must outlive this object.
    explicit ProcessorWatch(const GuardedChild& child) : child_(child) {}

    /// The program is about to be asked something.
    void begin_request();

    /// As `Deadline::wait`, and excuses the program's waits for a processor.
    bool wait(std::span<pollfd> descriptors, Deadline& deadline);

    /// Its turn is over. Returns whether it should be stopped until its next request.
    bool begin_idle();

    /// How many processors it kept busy or waited for, over its last request that was measured.
    double processors_wanted() const { return processors_wanted_; }

private:
    using Moment = std::chrono::steady_clock::time_point;

    /// What all its threads did between two looks.
    struct Interval {
        Seconds length{};
        Seconds ran{};
        Seconds waited{};
        Seconds alone{};   ///< How long that work would have taken with the machine to itself.
        Seconds held_up{}; ///< How much longer it took.
        bool has_lost_threads = false;
    };

    Interval look();
    void account_for_wait(Deadline& deadline);
    void end_idle(Seconds length);

    const GuardedChild& child_;
    std::map<pid_t, ThreadTimes> threads_; ///< At the last look.
    Moment last_look_;
    int processors_ = 0; ///< That it may use; 0 before the first look.
    double processors_wanted_ = 0;
    bool was_held_up_ = false;

    // Of the present request.
    Moment request_start_ = std::chrono::steady_clock::now();
    bool is_measuring_ = false;
    Interval measured_;
    double last_share_held_up_ = 0;
    Seconds advance_{}; ///< Excused for a wait that the scheduler has yet to count.

    std::optional<Moment> idle_since_;
    bool is_watching_idle_ = false;
    int idles_to_skip_ = 1;
    int idles_to_pause_ = 0;
    int next_pauses_ = 16; ///< Grows each time that it is caught again.
};

} // namespace hexarena
