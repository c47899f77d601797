#pragma once

#include <cstdint>
#include <filesystem>

namespace hexarena {

/// Notices when the kernel kills a process of this task for lack of memory. The victim may not be
/// the engine that took it, and the worker usually survives. Without control groups it sees none.
class MemoryKills {
public:
    /// `root` stands for `/`.
    explicit MemoryKills(const std::filesystem::path& root = "/");

    /// Whether there has been one since the last call.
    bool happened();

private:
    std::int64_t count() const;

    std::filesystem::path counter_;
    std::int64_t seen_ = 0;
};

} // namespace hexarena
