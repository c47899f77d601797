#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include <nlohmann/json_fwd.hpp>

namespace hexarena {

/// Serialises an nlohmann/json value on one line. Invalid UTF-8, for which `dump` would throw,
/// becomes U+FFFD. This is a template so that our header need not include the library's.
template <typename Json>
std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Converts an nlohmann/json value to an integer. Throws `std::out_of_range` unless it is a whole
/// number that fits, whereas the library's own conversion casts without checking.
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

/// A number for JSON, rounded to `decimals` places. A whole number is written without a decimal
/// point, and one that is not finite as null.
nlohmann::ordered_json json_number(double number, int decimals);

} // namespace hexarena
