#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/os/temporary_folder.hpp"

namespace hexarena::test {

/// What a shell command did.
struct Ran {
    int status = 0; ///< The exit status, or 128 + the signal.
    std::string out;
    std::string err;
    double seconds = 0;
    long peak_kilobytes = 0; ///< Of its largest process.
};

/// A temporary folder, in which commands run as a user would type them.
class Sandbox {
public:
    Sandbox();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const {
        return path_ / name;
    }

    /// Makes any folders needed, and returns the full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    std::string read(const std::filesystem::path& name) const;

    /// Runs bash in the folder, with the built tools and test programs first on the PATH.
    Ran run(const std::string& command, std::string_view input = "") const;

    /// The same, but throws `Error` unless the command succeeds.
    Ran must_run(const std::string& command, std::string_view input = "") const;

private:
    TemporaryFolder root_;
    std::filesystem::path path_;
};

/// A path as one word for the shell.
std::string shell_word(const std::filesystem::path& path);

std::filesystem::path source_dir();
std::filesystem::path binary_dir();

/// A path from the environment, such as HEXARENA_SHARED or a peer's. Skip the test without it.
std::optional<std::filesystem::path> path_from_environment(const char* variable);

} // namespace hexarena::test
