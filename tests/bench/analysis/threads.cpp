// hex-analyze on one thread and on two. Times are wall times.

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "tests/bench/analysis/parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

void compare_thread_counts(const Sandbox& sandbox, const std::string& arguments) {
    const std::string command = "hex-analyze " + arguments + " --format json --threads ";
    const double at_start = childrens_seconds();
    const Ran one = sandbox.must_run(command + "1");
    const double after_one = childrens_seconds();
    const Ran two = sandbox.must_run(command + "2");
    if (one.out != two.out) {
        throw Error("the output of " + arguments + " depends on the number of threads");
    }
    fmt::print(
        "{}: {:.2f} s on one thread and {:.2f} s on two, {:.2f} times as fast, with the same "
        "output\n",
        arguments, one.seconds, two.seconds, one.seconds / two.seconds);
    // If the first figure is below 1, other work on the machine has spoilt the comparison.
    fmt::print("  processors in use: {:.2f} and {:.2f}\n", (after_one - at_start) / one.seconds,
               (childrens_seconds() - after_one) / two.seconds);
}

} // namespace

void measure_threads_on_openings() {
    compare_thread_counts(Sandbox(), "solve --board 7 --all");
}

void measure_threads_on_one_position() {
    compare_thread_counts(Sandbox(), "solve --board 7 --moves g2");
}

void measure_threads_on_games() {
    const Sandbox sandbox;
    sandbox.must_run("hex-tourney run --board 9 --games 16 --db games.db"
                     " --engine 'a=hex-engine --playouts 500 --seed {seed}'"
                     " --engine 'b=hex-engine --playouts 1000 --seed {seed}'");
    compare_thread_counts(sandbox, "review games.db --estimate 0");
    compare_thread_counts(sandbox, "losses games.db --player a --effort 20 --time 0");
}

} // namespace hexarena::test
