#include "lib/base/process/process_tree.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstddef>
#include <ctime>
#include <dirent.h>
#include <fcntl.h>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/os/descriptor.hpp"

namespace hexarena {
namespace {

/// 0 if the text does not begin with a number.
pid_t leading_id(std::string_view text) {
    pid_t id = 0;
    std::from_chars(text.data(), text.data() + text.size(), id);
    return id;
}

/// The file reads "PID (NAME) STATE PARENT ...", and the name may hold any character.
pid_t parent_of(int proc_folder, const char* process) {
    const Descriptor folder(::openat(proc_folder, process, O_PATH | O_CLOEXEC));
    const Descriptor file(folder ? ::openat(folder.get(), "stat", O_RDONLY | O_CLOEXEC) : -1);
    std::array<char, 256> bytes{};
    std::string_view stat(bytes.data(),
                          std::max<ssize_t>(0, ::read(file.get(), bytes.data(), bytes.size())));
    const std::size_t name_end = stat.rfind(')');
    stat.remove_prefix(name_end == stat.npos ? stat.size() : std::min(name_end + 4, stat.size()));
    return leading_id(stat);
}

/// Goes through all processes of the machine, for a kernel that does not list a process's children.
/// It allocates nothing, so a fork of a threaded program may use it.
class ProcessScan {
public:
    struct Entry {
        pid_t process = 0;
        pid_t parent = 0;
    };

    ProcessScan() noexcept;

    /// Nothing after the last one.
    std::optional<Entry> next() noexcept;

private:
    Descriptor folder_;
    alignas(std::max_align_t) std::array<char, 4096> entries_{};
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
};

ProcessScan::ProcessScan() noexcept
    : folder_(::open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

std::optional<ProcessScan::Entry> ProcessScan::next() noexcept {
    while (folder_) {
        if (offset_ == size_) {
            offset_ = 0;
            size_ = std::max(
                0L, ::syscall(SYS_getdents64, folder_.get(), entries_.data(), entries_.size()));
        }
        if (size_ == 0) {
            return std::nullopt;
        }
        const auto* entry = reinterpret_cast<const dirent64*>(entries_.data() + offset_);
        offset_ += entry->d_reclen;
        if (const pid_t process = leading_id(entry->d_name); process > 0) {
            return Entry{process, parent_of(folder_.get(), entry->d_name)};
        }
    }
    return std::nullopt;
}

/// Kills a child with its process group, and tells whether it could.
bool kill_child(pid_t child) {
    ::kill(-child, SIGKILL);
    return ::kill(child, SIGKILL) == 0;
}

/// Tells whether any child could be killed.
bool kill_children() {
    bool any = false;
    const Descriptor file(::open("/proc/thread-self/children", O_RDONLY));
    if (!file) {
        ProcessScan scan;
        while (const auto entry = scan.next()) {
            any |= entry->parent == own_process_id() && kill_child(entry->process);
        }
        return any;
    }
    std::array<char, 4096> list{};
    const char* end =
        list.data() + std::max<ssize_t>(0, ::read(file.get(), list.data(), list.size()));
    for (const char* next = list.data(); next < end;) {
        pid_t child = 0;
        next = std::from_chars(next, end, child).ptr;
        // A number without its space was cut short by the end of the buffer.
        if (next++ < end && child > 0) {
            any |= kill_child(child);
        }
    }
    return any;
}

/// Reaps the children that have ended, and tells whether any are left.
bool has_children_left() {
    pid_t reaped = 0;
    while ((reaped = ::waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    return reaped == 0;
}

/// Empty if the process has gone.
std::string read_proc_file(const std::string& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 4096> block;
    for (ssize_t count = 0; (count = ::read(file.get(), block.data(), block.size())) > 0;) {
        text.append(block.data(), count);
    }
    return text;
}

/// The number in a line such as "VmRSS:  1234 kB".
std::int64_t kilobytes_after(std::string_view label, std::string_view text) {
    const std::size_t start = text.find(label);
    const std::string_view rest = start == text.npos ? "" : trim(text.substr(start + label.size()));
    return parse_number<std::int64_t>(rest.substr(0, rest.find(' '))).value_or(0);
}

std::vector<std::string> paths_in_proc_folder(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(folder, gone);
         entry != std::filesystem::directory_iterator(); entry.increment(gone)) {
        names.push_back(entry->path());
    }
    return names;
}

std::vector<std::string> thread_folders_of(pid_t process) {
    return paths_in_proc_folder(fmt::format("/proc/{}/task", process));
}

void add_children(pid_t parent, std::vector<pid_t>& processes) {
    for (const std::string& thread : thread_folders_of(parent)) {
        const std::string children = read_proc_file(thread + "/children");
        for (const std::string_view word : split_words(children)) {
            if (const auto child = parse_number<pid_t>(word)) {
                processes.push_back(*child);
            }
        }
    }
}

bool kernel_lists_children() {
    static const bool lists = [] {
        const Descriptor file(::open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC));
        return static_cast<bool>(file);
    }();
    return lists;
}

/// Read from the process's clock, since /proc rounds down to hundredths of a second.
Seconds own_processor_time(pid_t process) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        return {};
    }
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Fills in `is_running` and `reaped_time`. Returns nothing if the process has gone.
std::optional<ProcessFigures> read_stat_file(pid_t process) {
    // The fields are counted from the one after the name, which may itself hold spaces.
    constexpr std::size_t reaped_user_ticks = 13;
    constexpr std::size_t reaped_system_ticks = 14;
    const std::string stat = read_proc_file(fmt::format("/proc/{}/stat", process));
    const auto fields = split_words(std::string_view(stat).substr(stat.rfind(')') + 1));
    if (fields.size() <= reaped_system_ticks) {
        return std::nullopt;
    }
    const double ticks = parse_number<double>(fields[reaped_user_ticks]).value_or(0) +
                         parse_number<double>(fields[reaped_system_ticks]).value_or(0);
    return ProcessFigures{.is_running = fields.front() != "Z",
                          .reaped_time =
                              Seconds(ticks / static_cast<double>(::sysconf(_SC_CLK_TCK)))};
}

std::optional<ThreadTimes> times_in_folder(const std::string& folder) {
    const std::string text = read_proc_file(folder + "/schedstat");
    const std::vector<std::string_view> words = split_words(text);
    const auto span = [&](int index) {
        return std::chrono::nanoseconds(parse_number<std::int64_t>(words[index]).value_or(0));
    };
    return words.size() >= 2 ? std::optional(ThreadTimes{span(0), span(1)}) : std::nullopt;
}

} // namespace

std::vector<pid_t> descendants_of(pid_t root) {
    std::multimap<pid_t, pid_t> scanned;
    if (!kernel_lists_children()) {
        ProcessScan scan;
        while (const auto entry = scan.next()) {
            scanned.emplace(entry->parent, entry->process);
        }
    }
    std::vector<pid_t> processes{root};
    for (std::size_t next = 0; next < processes.size(); ++next) {
        const pid_t parent = processes[next];
        if (kernel_lists_children()) {
            add_children(parent, processes);
        }
        while (const auto child = scanned.extract(parent)) {
            processes.push_back(child.mapped());
        }
    }
    processes.erase(processes.begin());
    return processes;
}

pid_t own_process_id() noexcept {
    return static_cast<pid_t>(::syscall(SYS_getpid));
}

ThreadTimes times_of_thread(pid_t thread) {
    return times_in_folder(fmt::format("/proc/{0}/task/{0}", thread)).value_or(ThreadTimes());
}

std::map<pid_t, ThreadTimes> thread_times_of(const std::vector<pid_t>& processes) {
    std::map<pid_t, ThreadTimes> threads;
    for (const pid_t process : processes) {
        for (const std::string& folder : thread_folders_of(process)) {
            const auto times = times_in_folder(folder);
            if (const auto id = parse_number<pid_t>(folder.substr(folder.rfind('/') + 1));
                id && times) {
                threads[*id] = *times;
            }
        }
    }
    return threads;
}

bool wants_processor(pid_t thread) {
    const std::string stat = read_proc_file(fmt::format("/proc/{0}/task/{0}/stat", thread));
    return std::string_view(stat).substr(stat.rfind(')') + 1).starts_with(" R");
}

bool is_open_for_writing_below(pid_t root, const std::filesystem::path& file) {
    const auto writes_file = [&](const std::string& descriptor) {
        struct stat link{};
        std::error_code gone;
        return ::lstat(descriptor.c_str(), &link) == 0 && (link.st_mode & S_IWUSR) != 0 &&
               equivalent(file, descriptor, gone);
    };
    return std::ranges::any_of(descendants_of(root), [&](pid_t process) {
        return std::ranges::any_of(paths_in_proc_folder(fmt::format("/proc/{}/fd", process)),
                                   writes_file);
    });
}

ProcessFigures figures_of(pid_t process) {
    std::optional<ProcessFigures> figures = read_stat_file(process);
    if (!figures) {
        return {};
    }
    const std::string status = read_proc_file(fmt::format("/proc/{}/status", process));
    figures->own_time = own_processor_time(process);
    figures->kilobytes = kilobytes_after("\nVmRSS:", status);
    figures->peak_kilobytes = kilobytes_after("\nVmHWM:", status);
    return *figures;
}

Seconds reaped_time_of(pid_t process) {
    return read_stat_file(process).value_or(ProcessFigures()).reaped_time;
}

std::int64_t proportional_kilobytes(pid_t process) {
    const std::string text = read_proc_file(fmt::format("/proc/{}/smaps_rollup", process));
    return text.empty() ? figures_of(process).kilobytes : kilobytes_after("\nPss:", text);
}

std::vector<pid_t> stop_descendants(pid_t root) {
    std::set<pid_t> seen;
    std::vector<pid_t> stopped;
    for (bool found_more = true; found_more;) {
        found_more = false;
        for (const pid_t process : descendants_of(root)) {
            if (seen.insert(process).second && ::kill(process, SIGSTOP) == 0) {
                stopped.push_back(process);
                found_more = true;
            }
        }
    }
    return stopped;
}

bool kill_own_descendants() noexcept {
    // When a process dies, its children become ours.
    while (has_children_left()) {
        if (!kill_children()) {
            return false;
        }
        ::waitpid(-1, nullptr, 0);
    }
    return true;
}

} // namespace hexarena
