// How long the README's first command takes from nothing, beside the release that had it first.

#include <fmt/format.h>

#include "tests/support/bench_parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

constexpr const char* release = "67531ba";

Ran time_quickstart(const std::string& commit) {
    const Sandbox box;
    box.must_run(fmt::format("git -C {} archive {} | tar -x", shell_word(source_dir()), commit));
    return box.must_run("env -u CMAKE_CXX_COMPILER_LAUNCHER examples/quickstart.sh");
}

void bench_quickstart() {
    const std::string lookup =
        fmt::format("git -C {} cat-file -e {}", shell_word(source_dir()), release);
    if (Sandbox().run(lookup).status != 0) {
        fmt::print("skipped: this is not a git checkout with the commit {}\n", release);
        return;
    }
    const Ran released = time_quickstart(release);
    const Ran latest = time_quickstart("HEAD");
    fmt::print("examples/quickstart.sh from nothing: {:.0f} s and {} MB, {:.2f} x the release {} "
               "({:.0f} s and {} MB)\n",
               latest.seconds, latest.peak_kilobytes / 1024, latest.seconds / released.seconds,
               release, released.seconds, released.peak_kilobytes / 1024);
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv, {{"quickstart", bench_quickstart}});
}
