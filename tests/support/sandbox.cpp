#include "tests/support/sandbox.hpp"

#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena::test {

namespace fs = std::filesystem;

Sandbox::Sandbox() : path_(root_.path() / "work") {
    fs::create_directory(path_);
}

fs::path Sandbox::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string Sandbox::read(const fs::path& name) const {
    return read_file(path_ / name);
}

Ran Sandbox::run(const std::string& command, std::string_view input) const {
    write(root_.path() / "in", input);
    std::string shell = "bash";
    std::string flag = "-c";
    std::string script = fmt::format("cd {0} && exec <../in >../out 2>../err\n"
                                     "export PATH={1}/bin:{1}/tests/bin:\"$PATH\"\n{2}",
                                     shell_word(path_), shell_word(binary_dir()), command);
    const std::array<char*, 4> words{shell.data(), flag.data(), script.data(), nullptr};

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    errno = ::posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ);
    int status = 0;
    rusage usage{};
    if (errno != 0 || ::wait4(child, &status, 0, &usage) != child) {
        throw_system_error("cannot run bash");
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = read(root_.path() / "out"),
            .err = read(root_.path() / "err"),
            .seconds = elapsed.count(),
            .peak_kilobytes = usage.ru_maxrss};
}

Ran Sandbox::must_run(const std::string& command, std::string_view input) const {
    Ran ran = run(command, input);
    if (ran.status != 0) {
        throw Error(command + " failed: " + ran.err.substr(0, 2000));
    }
    return ran;
}

std::string shell_word(const fs::path& path) {
    return shell_quoted(path.string());
}

fs::path source_dir() {
    return HEXARENA_SOURCE_DIR;
}

fs::path binary_dir() {
    return HEXARENA_BINARY_DIR;
}

std::optional<fs::path> path_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? std::optional(fs::absolute(value)) : std::nullopt;
}

} // namespace hexarena::test
