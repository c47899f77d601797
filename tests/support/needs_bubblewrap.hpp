#pragma once

#include <cstdlib>

#include "tests/support/harness.hpp"

namespace hexarena::test {

/// Why bubblewrap cannot work here. With HEXARENA_REQUIRE_BUBBLEWRAP set, that excuses no test.
inline std::optional<std::string> reason_to_skip_bubblewrap() {
    const Ran trial = Sandbox().run("bwrap --unshare-all --ro-bind / / --proc /proc true");
    if (trial.status == 0 || std::getenv("HEXARENA_REQUIRE_BUBBLEWRAP") != nullptr) {
        return std::nullopt;
    }
    return "bubblewrap cannot work here: " + trial.err;
}

class NeedsBubblewrap : public testing::Test {
protected:
    void SetUp() override {
        if (const auto reason = reason_to_skip_bubblewrap()) {
            GTEST_SKIP() << *reason;
        }
    }
};

} // namespace hexarena::test
