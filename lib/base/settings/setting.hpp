#pragma once

// A setting is declared once, as a row of a table. The keys that a file may have, their parsing,
// the JSON schema and the stored form all follow from the rows. A table is made for one object and
// refers to its members, so the object must outlive it.
//
// This header includes all of nlohmann/json, so other headers only declare `Setting`.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/settings/config_node.hpp"
#include "lib/base/settings/placeholders.hpp"

namespace hexarena {

/// nlohmann's conversions, and those below. Specialising `nlohmann::adl_serializer` itself for
/// standard types would clash with a program that links this library and does the same.
template <typename Value, typename = void>
struct StoredSerializer : nlohmann::adl_serializer<Value> {};

/// JSON that keeps its keys in the order of insertion and converts with `StoredSerializer`. Read
/// integers with `json_integer`, which checks their range.
using StoredJson =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                         std::uint64_t, double, std::allocator, StoredSerializer>;

/// An empty optional is null.
template <typename Value>
struct StoredSerializer<std::optional<Value>> {
    static void to_json(StoredJson& json, const std::optional<Value>& value) {
        json = value ? StoredJson(*value) : StoredJson();
    }
    static void from_json(const StoredJson& json, std::optional<Value>& value) {
        value = json.is_null() ? std::nullopt : std::optional(json.get<Value>());
    }
};

template <>
struct StoredSerializer<Seconds> {
    template <typename Json>
    static void to_json(Json& json, Seconds seconds) {
        json = seconds.count();
    }
    template <typename Json>
    static void from_json(const Json& json, Seconds& seconds) {
        seconds = Seconds(json.template get<double>());
    }
};

/// Connects a member to its value in a tournament file and in stored JSON. The `as_` functions
/// below make the usual kinds. A compound setting fills in the parts that it needs.
struct Binding {
    using Reader = std::function<void(const ConfigNode&)>;

    /// Keywords of JSON Schema, without braces around them. Empty if files do not have the key.
    std::string schema;
    /// Sets the member from a file. Empty if the key is read elsewhere or ignored.
    Reader read;
    std::function<StoredJson()> save;
    std::function<void(const StoredJson&)> load;

    /// The same binding, with one more step before or after a file's value is read.
    Binding preceded_by(Reader step) &&;
    Binding followed_by(Reader step) &&;
    /// The same binding with another schema.
    Binding with_schema(std::string keywords) &&;
};

/// One row of a table. Rows are read and stored in the table's order.
struct Setting {
    std::string_view key;
    std::string_view description; ///< For the schema, from which editors show it.
    Binding value;
    /// Whether the present value is stored. A new setting must be stored only when it differs from
    /// its default, because old databases lack it and jobs are compared as text.
    bool stored = false;
    std::string_view stored_key; ///< Only if it differs from `key`.
    bool required = false;       ///< For the schema; whoever reads the object calls `require`.
    /// For an engine: a key of the same name in the tournament gives the default.
    bool inherited = false;
    /// For an engine: its value in words, if changing it makes the engine another player. Empty
    /// for the default.
    std::string fact;
    /// For an engine: its value is added to that in `defaults`, and does not replace it.
    bool adds_to_default = false;
};

using Settings = std::vector<Setting>;

/// The keys that a file may have.
std::vector<std::string> keys_of(const Settings& settings);

/// The same rows without the means to read or store them, so that they can outlive their object.
Settings schema_only(Settings settings);

/// Reads those of the settings that `object` has, and ignores its other keys. Throws
/// `PlacedUsageError`.
void read_settings(const ConfigNode& object, const Settings& settings);

/// An object of the settings that are `stored`.
StoredJson save_settings(const Settings& settings);

/// The inverse, for a table whose object has its default values. Throws a `std::exception` for a
/// malformed value, and for a missing one that would have been stored even at its default.
void load_settings(const StoredJson& object, const Settings& settings);

/// The members of a stored object in words, and the same for the settings that are `stored`.
Facts facts_in(const StoredJson& object);
Facts stored_facts(const Settings& settings);

/// Keywords for `Binding::schema`.
inline constexpr const char* text_schema = R"("type": "string")";
inline constexpr const char* texts_schema = R"("type": "array", "items": {"type": "string"})";
inline constexpr const char* positive_schema = R"("type": "number", "exclusiveMinimum": 0)";
std::string whole_schema(int least, std::optional<int> most = std::nullopt);
std::string choice_schema(const std::vector<std::string>& words);
std::string any_of_schema(const std::vector<std::string>& alternatives);
std::string object_schema(const Settings& settings);

/// A member that files do not have, and that `StoredSerializer` converts.
template <typename Value>
Binding as_stored(Value& member) {
    return {.save = [&member] { return StoredJson(member); },
            .load =
                [&member](const StoredJson& json) {
                    if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
                        member = json_integer<Value>(json);
                    } else {
                        json.get_to(member);
                    }
                }};
}

/// A member that `parse` makes from a `ConfigNode`, and that is stored in the same way.
template <typename Value, typename Parser>
Binding as_parsed(Value& member, std::string schema, Parser parse) {
    Binding binding = as_stored(member);
    binding.schema = std::move(schema);
    binding.read = [&member, parse](const ConfigNode& node) { member = std::invoke(parse, node); };
    return binding;
}

/// For `bool` or its optional.
template <typename Flag>
Binding as_flag(Flag& member) {
    return as_parsed(member, R"("type": "boolean")", &ConfigNode::flag);
}

/// For `Seconds` or its optional.
template <typename Duration>
Binding as_seconds(Duration& member, bool allow_zero = false) {
    return as_parsed(member, allow_zero ? R"("type": "number", "minimum": 0)" : positive_schema,
                     [allow_zero](const ConfigNode& node) { return node.seconds(allow_zero); });
}

/// One of `words`, which are in the order of the enumerators. It is stored as the word.
template <typename Enum>
Binding as_choice(Enum& member, const std::vector<std::string>& words) {
    return {choice_schema(words),
            [&member, words](const ConfigNode& node) { member = node.choice<Enum>(words); },
            [&member, words] { return StoredJson(words.at(static_cast<std::size_t>(member))); },
            [&member, words](const StoredJson& json) {
                const auto value = enumerator_named<Enum>(json.get<std::string>(), words);
                member = value ? *value : throw Error("unknown value " + json_text(json));
            }};
}

/// The same for an optional, which cannot be stored.
template <typename Enum>
Binding as_choice(std::optional<Enum>& member, const std::vector<std::string>& words) {
    return {choice_schema(words),
            [&member, words](const ConfigNode& node) { member = node.choice<Enum>(words); }};
}

Binding as_text(std::string& member);
Binding as_number(double& member);
Binding as_whole(int& member, int least, std::optional<int> most = std::nullopt);
Binding as_natural(std::uint64_t& member);

/// An object with these keys and no others.
Binding as_object(const Settings& settings);

} // namespace hexarena
