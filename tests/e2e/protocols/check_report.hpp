#pragma once

#include "tests/e2e/protocols/fakes.hpp"

namespace hexarena::test {

/// The report of `hex-tourney check` with these arguments.
inline json check_of(const std::string& arguments, const Sandbox& box = Sandbox()) {
    const Ran ran = box.run("hex-tourney check --format json " + arguments);
    const auto report = json::parse(ran.out);
    EXPECT_EQ(ran.status, report["ready"] ? 0 : 1);
    return report;
}

inline std::string faults_in(const json& report) {
    return report["faults"].dump();
}

inline std::string remarks_in(const json& report) {
    return report["remarks"].dump();
}

} // namespace hexarena::test
