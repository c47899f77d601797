#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <sys/types.h>

#include "lib/base/os/descriptor.hpp"

namespace hexarena {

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

} // namespace hexarena
