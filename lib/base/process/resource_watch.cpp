#include "lib/base/process/resource_watch.hpp"

#include <algorithm>
#include <csignal>
#include <vector>

#include <fmt/format.h>

#include "lib/base/process/bubblewrap.hpp"
#include "lib/base/process/process_tree.hpp"

namespace hexarena {

ResourceWatch::ResourceWatch(const GuardedChild& child, const Confinement& limits)
    : child_(child), earlier_time_(child.earlier_reaped_time()),
      most_megabytes_(limits.ram_megabytes), most_processes_(limits.processes),
      helpers_(limits.sandbox ? bubblewrap_processes : 0),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

ResourceUse ResourceWatch::usage() {
    const std::scoped_lock lock(mutex_);
    sample();
    return usage_;
}

std::string ResourceWatch::breach() {
    const std::scoped_lock lock(mutex_);
    return breach_;
}

void ResourceWatch::watch(const std::stop_token& stop) {
    const Seconds longest_interval(most_megabytes_ > 0 || most_processes_ > 0 ? 0.05 : 2);
    std::unique_lock lock(mutex_);
    for (Seconds interval(0.02);
         !sleeper_.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); });
         interval = std::min(2 * interval, longest_interval)) {
        sample();
    }
}

void ResourceWatch::sample() {
    const std::vector<pid_t> processes = child_.processes();
    Seconds time = reaped_time_of(child_.guard_id()) - earlier_time_;
    std::int64_t kilobytes = 0;
    std::int64_t largest = 0;
    int running = -helpers_;
    for (const pid_t process : processes) {
        const ProcessFigures figures = figures_of(process);
        time += figures.own_time + figures.reaped_time;
        kilobytes += figures.kilobytes;
        largest = std::max(largest, figures.peak_kilobytes);
        running += figures.is_running ? 1 : 0;
    }
    const auto is_too_much = [this](std::int64_t used) {
        return most_megabytes_ > 0 && used > most_megabytes_ * std::int64_t{1024};
    };
    const bool are_too_many = most_processes_ > 0 && running > most_processes_;
    if (is_too_much(kilobytes) && !are_too_many) {
        // Forked workers share most of their pages, which the plain sum counts for each.
        kilobytes = 0;
        for (const pid_t process : processes) {
            kilobytes += proportional_kilobytes(process);
        }
    }
    kilobytes = std::max(kilobytes, largest);
    usage_ = {std::max(usage_.processor, time), std::max(usage_.peak_kilobytes, kilobytes)};

    if (!breach_.empty() || !(are_too_many || is_too_much(kilobytes))) {
        return;
    }
    breach_ = are_too_many
                  ? fmt::format(R"(was killed for running {} processes ("max_processes" is {}))",
                                running, most_processes_)
                  : fmt::format(R"(was killed for using {} MB of memory ("ram_mb" is {}))",
                                (kilobytes + 1023) / 1024, most_megabytes_);
    // Stopped first, so that none can start others while they are being killed.
    for (const pid_t process : child_.stop_processes()) {
        ::kill(process, SIGKILL);
    }
}

} // namespace hexarena
