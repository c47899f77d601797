#pragma once

#include <functional>
#include <string>
#include <vector>

namespace hexarena::test {

struct BenchPart {
    std::string name;
    std::function<void()> run;
};

/// A benchmark's `main`: runs the parts that the command line names, or else all of them.
int run_parts(int argc, char** argv, const std::vector<BenchPart>& parts);

} // namespace hexarena::test
