#pragma once

// What every test program uses: GoogleMock with its common matchers, fmt and the sandbox.

#include <string_view>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace hexarena {

using testing::AllOf;
using testing::AnyOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::Not;
using testing::Pair;
using testing::SizeIs;
using testing::StartsWith;
using testing::ThrowsMessage;

namespace test {

/// Matches a `Ran`.
MATCHER_P(ExitsWith, status, "") {
    *result_listener << "status " << arg.status << ", standard error:\n" << arg.err;
    return arg.status == status;
}

/// How often `part` occurs in `text`, counting those that overlap.
inline int count_of(std::string_view text, std::string_view part) {
    int count = 0;
    for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

} // namespace test
} // namespace hexarena

/// Declares `name` as the `path_from_environment` of `variable`, and skips the test if it is unset.
#define PATH_OR_SKIP(name, variable)                                                               \
    const auto name = ::hexarena::test::path_from_environment(variable);                           \
    if (!(name)) {                                                                                 \
        GTEST_SKIP() << (variable) << " is not set";                                               \
    }
