#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/game/rules/board.hpp"
#include "tests/bench/analysis/parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {

void measure_labelling() {
    constexpr int positions = 5000;
    constexpr int single_calls = 100;
    constexpr int stones = 8;
    Random random(1);
    std::vector<Cell> cells = Board({5, 5}).empty_cells();
    std::string lines;
    for (int number = 0; number < positions; ++number) {
        random.shuffle(cells);
        lines += "5x5";
        for (int stone = 0; stone < stones; ++stone) {
            lines += ' ' + to_string(cells[stone]);
        }
        lines += '\n';
    }
    const Sandbox sandbox;
    sandbox.write("positions.txt", lines);
    const auto milliseconds_each = [&](const std::string& command, int count) {
        const double before = childrens_seconds();
        sandbox.must_run(command);
        return 1e3 * (childrens_seconds() - before) / count;
    };
    const double together = milliseconds_each("hex-analyze solve positions.txt --each", positions);
    const double apart = milliseconds_each(
        fmt::format("head -{} positions.txt | while read -r size moves; do "
                    "hex-analyze solve --board $size --moves \"$moves\" --format json; done",
                    single_calls),
        single_calls);
    fmt::print(
        "5x5 with {} stones: {:.3f} ms a position with --each, and {:.2f} ms in a process of "
        "its own, {:.0f} times as long\n",
        stones, together, apart, apart / together);
}

} // namespace hexarena::test
