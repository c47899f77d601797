// How long the README's first command takes from nothing.

#include <fmt/format.h>

#include "tests/support/bench_parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

void bench_quickstart() {
    const Sandbox box;
    const std::string git = "git -C " + shell_word(source_dir());
    if (box.run(git + " cat-file -e HEAD").status != 0) {
        fmt::print("skipped: this is not a git checkout\n");
        return;
    }
    box.must_run(git + " archive HEAD | tar -x");
    const Ran ran = box.must_run("env -u CMAKE_CXX_COMPILER_LAUNCHER examples/quickstart.sh");
    fmt::print("examples/quickstart.sh from nothing: {:.0f} s and {} MB\n", ran.seconds,
               ran.peak_kilobytes / 1024);
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv, {{"quickstart", bench_quickstart}});
}
