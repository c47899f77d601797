#pragma once

// How our values are written in stored rules and in the lines of jobs. This header includes all of
// nlohmann/json, so only .cpp files include it.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "lib/base/settings/setting.hpp"
#include "lib/engines/entry/gtp_dialect.hpp"
#include "lib/game/play/referee.hpp"

namespace hexarena {

/// Writes a value as its usual text, and refuses text that `parse` does not accept.
template <typename Value, auto parse>
struct TextSerializer {
    template <typename Json>
    static void to_json(Json& json, const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            json = name_of(value);
        } else {
            json = to_string(value);
        }
    }
    template <typename Json>
    static void from_json(const Json& json, Value& value) {
        std::optional<Value> parsed = parse(json.template get_ref<const std::string&>());
        if (!parsed) {
            throw Error("unknown value " + json_text(json));
        }
        value = std::move(*parsed);
    }
};

/// Writes an enumerator as its number, and refuses a number that has no entry in `names()`.
template <typename Enum, auto names>
struct NumberSerializer : nlohmann::adl_serializer<Enum> {
    template <typename Json>
    static void from_json(const Json& json, Enum& value) {
        const auto number = json_integer<std::size_t>(json);
        if (number >= names().size()) {
            throw Error("unknown value " + json_text(json));
        }
        value = static_cast<Enum>(number);
    }
};

// clang-format off
template <> struct StoredSerializer<BoardSize> : TextSerializer<BoardSize, parse_board_size> {};
template <> struct StoredSerializer<Variant> : TextSerializer<Variant, parse_variant> {};
template <> struct StoredSerializer<PassPolicy> : TextSerializer<PassPolicy, parse_pass_policy> {};
template <> struct StoredSerializer<Reason> : TextSerializer<Reason, parse_reason> {};
template <> struct StoredSerializer<TimeControl>
    : TextSerializer<TimeControl, parse_time_control> {};
template <> struct StoredSerializer<std::vector<Move>>
    : TextSerializer<std::vector<Move>, parse_moves> {};
template <> struct StoredSerializer<CellGrid> : NumberSerializer<CellGrid, cell_grid_names> {};
template <> struct StoredSerializer<SwapHabit> : NumberSerializer<SwapHabit, swap_habit_names> {};
template <> struct StoredSerializer<ClockStyle>
    : NumberSerializer<ClockStyle, clock_style_names> {};
// clang-format on

// Not derived, because -fvisibility-inlines-hidden would hide a base that names `parse_seat`.
template <>
struct StoredSerializer<Seat> {
    template <typename Json>
    static void to_json(Json& json, Seat seat) {
        json = name_of(seat);
    }

    template <typename Json>
    static void from_json(const Json& json, Seat& seat) {
        TextSerializer<Seat, parse_seat>::from_json(json, seat);
    }
};

/// A list of the five members, in their order.
inline void to_json(StoredJson& json, const DialectOverride& dialect) {
    json = StoredJson::array(
        {dialect.base, dialect.grid, dialect.swap, dialect.clock, dialect.pipeline});
}

inline void from_json(const StoredJson& json, DialectOverride& dialect) {
    json.at(0).get_to(dialect.base);
    json.at(1).get_to(dialect.grid);
    json.at(2).get_to(dialect.swap);
    json.at(3).get_to(dialect.clock);
    json.at(4).get_to(dialect.pipeline);
}

} // namespace hexarena
