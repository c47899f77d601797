#pragma once

#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"

namespace hexarena::test {

/// What `hex-rate ARGUMENTS --format json` prints.
inline nlohmann::json rate_json(const Sandbox& box, const std::string& arguments, int status = 0) {
    const Ran ran = box.run("hex-rate " + arguments + " --format json");
    EXPECT_EQ(ran.status, status) << ran.err;
    return nlohmann::json::parse(ran.out);
}

} // namespace hexarena::test
