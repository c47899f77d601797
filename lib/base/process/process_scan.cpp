#include "lib/base/process/process_scan.hpp"

#include <algorithm>
#include <charconv>
#include <dirent.h>
#include <fcntl.h>
#include <string_view>
#include <sys/syscall.h>
#include <unistd.h>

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
    const Descriptor file(::openat(folder.get(), "stat", O_RDONLY | O_CLOEXEC));
    std::array<char, 256> bytes{};
    std::string_view stat(bytes.data(),
                          std::max<ssize_t>(0, ::read(file.get(), bytes.data(), bytes.size())));
    const std::size_t name_end = stat.rfind(')');
    stat.remove_prefix(name_end == stat.npos ? stat.size() : std::min(name_end + 4, stat.size()));
    return leading_id(stat);
}

} // namespace

ProcessScan::ProcessScan() noexcept
    : folder_(::open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

std::optional<ProcessScan::Entry> ProcessScan::next() noexcept {
    while (true) {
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
}

} // namespace hexarena
