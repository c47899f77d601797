#pragma once

#include <cstdlib>

#include "tests/support/harness.hpp"

namespace hexarena::test {

/// The values of HEXARENA_BROWSER, for `testing::ValuesIn`.
inline const std::vector<std::string> browser_names{"chromium", "firefox"};

/// Why a browser cannot be driven here. With HEXARENA_REQUIRE_BROWSERS set, that excuses no test.
inline std::optional<std::string> reason_to_skip_browser(const std::string& browser) {
    if (std::getenv("HEXARENA_REQUIRE_BROWSERS") != nullptr) {
        return std::nullopt;
    }
    if (!std::filesystem::exists(source_dir() / "tools/js/node_modules/puppeteer-core")) {
        return "puppeteer-core is missing: tools/setup.sh --tests installs it, given npm";
    }
    if (Sandbox().run(fmt::format("command -v node && command -v {0} {0}-esr", browser)).status) {
        return fmt::format("node or {} is not on the PATH", browser);
    }
    return std::nullopt;
}

/// Runs a script of this folder in the sandbox. The arguments are words for the shell.
inline Ran run_in_browser(const Sandbox& box, const std::string& browser, const std::string& script,
                          const std::string& arguments = "") {
    return box.run(fmt::format("HEXARENA_BROWSER={} node {} {}", browser,
                               shell_word(source_dir() / "tests/e2e/hex-rate" / script),
                               arguments));
}

/// A suite whose tests run once in each browser:
///
///     class Page : public InBrowser {};
///     INSTANTIATE_TEST_SUITE_P(In, Page, testing::ValuesIn(browser_names), InBrowser::name);
class InBrowser : public testing::TestWithParam<std::string> {
public:
    static std::string name(const testing::TestParamInfo<std::string>& test) { return test.param; }

protected:
    void SetUp() override {
        if (const auto reason = reason_to_skip_browser(GetParam())) {
            GTEST_SKIP() << *reason;
        }
    }

    static Ran drive(const Sandbox& box, const std::string& script,
                     const std::string& arguments = "") {
        return run_in_browser(box, GetParam(), script, arguments);
    }
};

} // namespace hexarena::test
