#include "lib/base/os/descriptor.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <system_error>
#include <unistd.h>

#include "lib/base/os/system_errors.hpp"

// Headers from before Linux 5.9 lack this number, which x86, Arm, POWER and RISC-V share.
#ifndef SYS_close_range
#define SYS_close_range 436
#endif

namespace hexarena {
namespace {

/// Closes what /proc lists from `first` on, and tells whether the whole list could be read.
bool close_listed_descriptors(int first) {
    ::close(first); // so that a number is free
    const Descriptor list(::open("/proc/self/fd", O_RDONLY | O_DIRECTORY));
    // The system call itself, since readdir allocates.
    std::array<char, 4096> entries{};
    long size = 0;
    while ((size = ::syscall(SYS_getdents64, list.get(), entries.data(), entries.size())) > 0) {
        decltype(dirent64::d_reclen) length = 0;
        for (const char* entry = entries.data(); entry < entries.data() + size; entry += length) {
            std::memcpy(&length, entry + offsetof(dirent64, d_reclen), sizeof length);
            int number = -1;
            std::from_chars(entry + offsetof(dirent64, d_name), entry + length, number);
            if (number >= first && number != list.get()) {
                ::close(number);
            }
        }
    }
    return size == 0;
}

} // namespace

void Descriptor::close() {
    if (number_ >= 0) {
        ::close(std::exchange(number_, -1));
    }
}

void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) {
            ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

void close_descriptors_from(int first) noexcept {
    // Linux has close_range from 5.9 on, and some containers forbid it.
    if (::syscall(SYS_close_range, first, ~0U, 0) == 0 || close_listed_descriptors(first)) {
        return;
    }
    const long limit = ::sysconf(_SC_OPEN_MAX);
    for (int number = first; number < limit; ++number) {
        ::close(number);
    }
}

void throw_system_error(std::string_view action) {
    const int number = errno;
    throw SystemError(std::string(action) + ": " + std::generic_category().message(number), number);
}

} // namespace hexarena
