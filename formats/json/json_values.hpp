#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include <nlohmann/json_fwd.hpp>

namespace hexarena {

/// A value of nlohmann/json on one line. Where its `dump` would throw, on text that is not UTF-8,
/// this writes U+FFFD. A template, so that the library's header stays out of ours.
template <typename Json>
std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// A value of nlohmann/json as an integer. Its own conversion casts any number, which is undefined
/// for a large one; this throws `std::out_of_range`.
template <typename Integer, typename Json>
Integer json_integer(const Json& value) {
    const bool fits = value.is_number_unsigned()
                          ? std::in_range<Integer>(value.template get<std::uint64_t>())
                          : value.is_number_integer() &&
                                std::in_range<Integer>(value.template get<std::int64_t>());
    if (!fits) {
        throw std::out_of_range("a value is not a whole number in its range");
    }
    return value.template get<Integer>();
}

/// A number for JSON, rounded to so many decimals. A whole one has no point.
nlohmann::ordered_json json_number(double number, int decimals);

} // namespace hexarena
