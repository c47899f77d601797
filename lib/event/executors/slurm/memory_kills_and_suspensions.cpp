#include "lib/event/executors/slurm/memory_kills_and_suspensions.hpp"

#include <ctime>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>

namespace hexarena {

MemoryKills::MemoryKills(const std::filesystem::path& root) {
    // Lines read "0::/group" for version 2 of control groups, and "7:memory:/group" for version 1.
    constexpr std::string_view unified = "0::/";
    constexpr std::string_view memory = ":memory:/";
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (const std::size_t place = line.find(memory); place != line.npos) {
            counter_ = root / "sys/fs/cgroup/memory" / line.substr(place + memory.size()) /
                       "memory.oom_control";
            break;
        }
        if (line.starts_with(unified)) {
            counter_ = root / "sys/fs/cgroup" / line.substr(unified.size()) / "memory.events";
        }
    }
    seen_ = count();
}

bool MemoryKills::happened() {
    const std::int64_t before = std::exchange(seen_, count());
    return seen_ > before;
}

std::int64_t MemoryKills::count() const {
    std::ifstream counters(counter_);
    std::string name;
    for (std::int64_t value = 0; counters >> name >> value;) {
        if (name == "oom_kill") {
            return value;
        }
    }
    return seen_;
}

Suspensions::Suspensions() {
    sigemptyset(&watched_);
    sigaddset(&watched_, SIGTSTP);
    sigaddset(&watched_, SIGCONT);
    ::pthread_sigmask(SIG_BLOCK, &watched_, &previous_mask_);
}

Suspensions::~Suspensions() {
    ::pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

bool Suspensions::happened() {
    constexpr timespec at_once{};
    bool any = false;
    while (::sigtimedwait(&watched_, nullptr, &at_once) > 0) {
        any = true;
    }
    return any;
}

} // namespace hexarena
