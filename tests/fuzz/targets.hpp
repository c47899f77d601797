#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace hexarena::test {

/// Feeds any bytes to one parser. It throws only if the parser broke a promise.
using FuzzTarget = std::function<void(std::string_view bytes)>;

/// By name, which is also that of the folder of seeds under tests/fuzz/seeds.
const std::map<std::string, FuzzTarget>& fuzz_targets();

} // namespace hexarena::test
