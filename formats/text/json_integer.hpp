#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace hexarena {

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

} // namespace hexarena
