#include "tests/support/bench_parts.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hexarena::test {

int run_parts(int argc, char** argv, const std::vector<BenchPart>& parts) {
    std::vector<std::string> names(parts.size());
    std::ranges::transform(parts, names.begin(), &BenchPart::name);
    const std::vector<std::string> chosen =
        argc > 1 ? std::vector<std::string>(argv + 1, argv + argc) : names;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    for (const std::string& name : chosen) {
        const auto part = std::ranges::find(parts, name, &BenchPart::name);
        if (part == parts.end()) {
            fmt::print(stderr, "The parts are {}.\n", fmt::join(names, ", "));
            return 2;
        }
        part->run();
    }
    return 0;
}

} // namespace hexarena::test
