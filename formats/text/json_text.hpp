#pragma once

#include <string>

namespace hexarena {

/// A value of nlohmann/json on one line. Where its `dump` would throw, on text that is not UTF-8,
/// this writes U+FFFD. A template, so that the library's header stays out of ours.
template <typename Json>
std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace hexarena
