#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "lib/base/core/seconds.hpp"

namespace hexarena {

/// What a program in a sandbox sees of the machine's files, beside the system's folders. All paths
/// are absolute.
struct SandboxView {
    std::filesystem::path own_folder; ///< It works on a private copy of this. May be empty.
    std::vector<std::filesystem::path> visible; ///< Files and folders that it may read.
    std::vector<std::filesystem::path> hidden;  ///< Folders within the system's that look empty.

    bool operator==(const SandboxView&) const = default;
};

/// The limits on a program and all its descendants. A limit of 0 is none.
struct Confinement {
    int ram_megabytes = 0; ///< Real memory, over all its processes.
    int processes = 0;
    bool pause = false; ///< Its processes are stopped while it is not being asked anything.
    bool sandbox = false;
    int scratch_megabytes = 128; ///< The size of each place that a sandbox lets it write to.
    SandboxView view;
    /// In a sandbox it writes to its own folder itself and not to a copy, as a build must.
    bool keeps_writes = false;

    bool operator==(const Confinement&) const = default;
};

/// What a program and its descendants have used.
struct ResourceUse {
    Seconds processor{};
    std::int64_t peak_kilobytes = 0; ///< Real memory.

    double peak_megabytes() const { return static_cast<double>(peak_kilobytes) / 1024; }
    bool operator==(const ResourceUse&) const = default;
};

} // namespace hexarena
