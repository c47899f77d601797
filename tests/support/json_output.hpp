#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "lib/base/core/ascii.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

using nlohmann::json;

/// What `COMMAND --format json` prints, whatever its exit status.
inline json printed_json(const Sandbox& box, const std::string& command) {
    return json::parse(box.run(command + " --format json").out);
}

/// The same, but fails the test unless the command exits with `status`.
inline json json_from(const Sandbox& box, const std::string& command, int status = 0) {
    const Ran ran = box.run(command + " --format json");
    EXPECT_EQ(ran.status, status) << ran.err;
    return json::parse(ran.out);
}

inline json rate_json(const Sandbox& box, const std::string& arguments, int status = 0) {
    return json_from(box, "hex-rate " + arguments, status);
}

/// The value on each line that is not empty.
inline std::vector<json> objects_in(const std::string& text) {
    std::vector<json> objects;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) {
            objects.push_back(json::parse(line));
        }
    }
    return objects;
}

} // namespace hexarena::test
