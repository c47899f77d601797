#include "lib/base/process/resource_watch.hpp"

#include <csignal>

#include <fmt/format.h>

#include "lib/base/os/host.hpp"
#include "lib/base/process/bubblewrap.hpp"

namespace hexarena {
namespace {

constexpr Seconds unmeasured_request{0.005};

/// Smaller shares of a processor are noise.
constexpr double notable_share = 0.1;

} // namespace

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

void ProcessorWatch::begin_request() {
    request_start_ = std::chrono::steady_clock::now();
    if (const auto since = std::exchange(idle_since_, std::nullopt)) {
        end_idle(request_start_ - *since);
    }
    measured_ = {};
    advance_ = {};
    last_share_held_up_ = 0;
    is_measuring_ = was_held_up_;
    if (is_measuring_) {
        look();
    }
}

bool ProcessorWatch::wait(std::span<pollfd> descriptors, Deadline& deadline) {
    constexpr Seconds shortest_interval{0.002};
    constexpr Seconds longest_interval{0.25};
    while (true) {
        const Seconds step = is_measuring_ ? std::clamp(measured_.length / 4,
                                                        2 * unmeasured_request, longest_interval)
                                           : unmeasured_request;
        const bool is_ready = deadline.wait(descriptors, step);
        const Moment now = std::chrono::steady_clock::now();
        if (is_measuring_ && now - last_look_ >= shortest_interval) {
            account_for_wait(deadline);
        } else if (!is_measuring_ && now - request_start_ >= unmeasured_request) {
            is_measuring_ = true;
            look();
        }
        if (is_ready || deadline.has_passed()) {
            return is_ready;
        }
    }
}

void ProcessorWatch::account_for_wait(Deadline& deadline) {
    Interval interval = look();
    if (interval.has_lost_threads) {
        // The counts of a search's threads end with them, so they are taken to have fared as
        // before.
        interval.held_up = std::max(interval.held_up, last_share_held_up_ * interval.length);
    }
    last_share_held_up_ = std::min(1.0, interval.held_up / interval.length);
    // A wait is counted whole when it ends, so the busiest of several threads seems busier than it
    // was. The time that the work would have taken alone is never excused.
    const Seconds alone = measured_.alone + interval.alone;
    const Seconds excusable = std::max<Seconds>(Seconds(0), last_look_ - request_start_ - alone);
    interval.held_up = std::min(interval.held_up, excusable - measured_.held_up);
    const Seconds wanted = interval.ran + interval.waited;
    measured_ = {measured_.length + interval.length, measured_.ran + interval.ran,
                 measured_.waited + interval.waited, alone, measured_.held_up + interval.held_up};
    processors_wanted_ =
        std::min<double>((measured_.ran + measured_.waited) / measured_.length, processors_);
    was_held_up_ = measured_.held_up > notable_share * measured_.length;
    deadline.excuse(interval.held_up -
                    (wanted > Seconds(0) ? std::exchange(advance_, {}) : wanted));
    const auto is_queued = [](const auto& thread) { return wants_processor(thread.first); };
    if (deadline.has_passed() && wanted == Seconds(0) && std::ranges::any_of(threads_, is_queued)) {
        advance_ += interval.length;
        deadline.excuse(interval.length);
    }
}

ProcessorWatch::Interval ProcessorWatch::look() {
    const Moment now = std::chrono::steady_clock::now();
    Interval interval{.length = now - std::exchange(last_look_, now)};
    auto before = std::exchange(threads_, thread_times_of(child_.processes()));
    Seconds busiest{};
    for (const auto& [id, times] : threads_) {
        const auto earlier = before.extract(id);
        const ThreadTimes start = earlier ? earlier.mapped() : ThreadTimes();
        interval.ran += times.ran - start.ran;
        interval.waited += times.waited - start.waited;
        busiest = std::max(busiest, times.ran - start.ran + times.waited - start.waited);
    }
    interval.has_lost_threads = !before.empty();
    processors_ = processors_ > 0 ? processors_ : static_cast<int>(available_cpus().size());
    if (busiest > Seconds(0)) {
        // Threads that outnumber the processors wait for each other, which is nobody else's doing.
        const double threads = (interval.ran + interval.waited) / busiest;
        interval.alone = interval.ran / std::min<double>(threads, processors_);
        interval.held_up = busiest - interval.alone;
    }
    return interval;
}

bool ProcessorWatch::begin_idle() {
    if (idle_since_) {
        return false;
    }
    idle_since_ = std::chrono::steady_clock::now();
    is_watching_idle_ = idles_to_pause_ == 0 && idles_to_skip_ == 0;
    if (is_watching_idle_) {
        look();
    }
    return idles_to_pause_ > 0;
}

void ProcessorWatch::end_idle(Seconds length) {
    constexpr int idles_between_looks = 4;
    constexpr int most_pauses = 4096;
    if (idles_to_pause_ > 0) {
        --idles_to_pause_;
    } else if (length < unmeasured_request) {
        idles_to_skip_ = 1;
    } else if (!is_watching_idle_) {
        --idles_to_skip_;
    } else if (const Interval idle = look();
               std::min(idle.ran, idle.waited) > notable_share * length) {
        idles_to_pause_ = std::exchange(next_pauses_, std::min(4 * next_pauses_, most_pauses));
    } else {
        idles_to_skip_ = idle.ran > notable_share * length ? 0 : idles_between_looks;
    }
}

} // namespace hexarena
