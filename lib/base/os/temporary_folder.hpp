#pragma once

#include <filesystem>

namespace hexarena {

/// A new folder among the system's temporary files, which only this user may enter. It is removed
/// with the object, and so is all that it holds, but not what its links point to.
class TemporaryFolder {
public:
    /// Throws `Error` if it cannot be made.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace hexarena
