#include "lib/base/settings/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hexarena {
namespace {

Binding::Reader in_sequence(Binding::Reader first, Binding::Reader second) {
    return [first = std::move(first), second = std::move(second)](const ConfigNode& node) {
        first(node);
        second(node);
    };
}

std::string stored_key_of(const Setting& setting) {
    return std::string(setting.stored_key.empty() ? setting.key : setting.stored_key);
}

} // namespace

Binding Binding::preceded_by(Reader step) && {
    read = in_sequence(std::move(step), std::move(read));
    return std::move(*this);
}

Binding Binding::followed_by(Reader step) && {
    read = in_sequence(std::move(read), std::move(step));
    return std::move(*this);
}

Binding Binding::with_schema(std::string keywords) && {
    schema = std::move(keywords);
    return std::move(*this);
}

std::vector<std::string> keys_of(const Settings& settings) {
    std::vector<std::string> keys;
    for (const Setting& setting : settings) {
        if (!setting.value.schema.empty()) {
            keys.emplace_back(setting.key);
        }
    }
    return keys;
}

Settings schema_only(Settings settings) {
    for (Setting& setting : settings) {
        setting.value = {setting.value.schema};
    }
    return settings;
}

void read_settings(const ConfigNode& object, const Settings& settings) {
    for (const Setting& setting : settings) {
        if (const auto node = object.find(std::string(setting.key)); node && setting.value.read) {
            setting.value.read(*node);
        }
    }
}

StoredJson save_settings(const Settings& settings) {
    StoredJson object = StoredJson::object();
    object.get_ref<StoredJson::object_t&>().reserve(settings.size());
    for (const Setting& setting : settings) {
        if (setting.stored) {
            object[stored_key_of(setting)] = setting.value.save();
        }
    }
    return object;
}

void load_settings(const StoredJson& object, const Settings& settings) {
    for (const Setting& setting : settings) {
        const std::string key = stored_key_of(setting);
        if (setting.value.load && (setting.stored || object.contains(key))) {
            setting.value.load(object.at(key));
        }
    }
}

Facts facts_in(const StoredJson& object) {
    Facts facts;
    for (const auto& [key, value] : object.items()) {
        facts.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return facts;
}

Facts stored_facts(const Settings& settings) {
    return facts_in(save_settings(settings));
}

std::string whole_schema(int least, std::optional<int> most) {
    return fmt::format(R"("type": "integer", "minimum": {}{})", least,
                       most ? fmt::format(R"(, "maximum": {})", *most) : "");
}

std::string choice_schema(const std::vector<std::string>& words) {
    return fmt::format(R"("enum": ["{}"])", fmt::join(words, R"(", ")"));
}

std::string any_of_schema(const std::vector<std::string>& alternatives) {
    return fmt::format(R"("anyOf": [{{{}}}])", fmt::join(alternatives, "}, {"));
}

std::string object_schema(const Settings& settings) {
    std::vector<std::string_view> required;
    std::vector<std::string> properties;
    for (const Setting& setting : settings) {
        if (setting.required) {
            required.push_back(setting.key);
        }
        if (!setting.value.schema.empty()) {
            properties.push_back(fmt::format(R"("{}": {{"description": {}, {}}})", setting.key,
                                             json_text(StoredJson(setting.description)),
                                             setting.value.schema));
        }
    }
    return fmt::format(R"("type": "object", "additionalProperties": false, {}"properties": {{{}}})",
                       required.empty()
                           ? ""
                           : fmt::format(R"("required": ["{}"], )", fmt::join(required, "\",\"")),
                       fmt::join(properties, ", "));
}

Binding as_text(std::string& member) {
    return as_parsed(member, text_schema, &ConfigNode::text);
}

Binding as_number(double& member) {
    return as_parsed(member, R"("type": "number")", &ConfigNode::number);
}

Binding as_whole(int& member, int least, std::optional<int> most) {
    Binding binding =
        as_parsed(member, whole_schema(least, most), [least, most](const ConfigNode& node) {
            return most ? node.whole(least, *most) : node.whole(least);
        });
    binding.load = [&member](const StoredJson& json) {
        if ((member = json_integer<int>(json)) < 0) {
            throw Error("a count is negative");
        }
    };
    return binding;
}

Binding as_natural(std::uint64_t& member) {
    return as_parsed(member, whole_schema(0), &ConfigNode::natural);
}

Binding as_object(const Settings& settings) {
    return {object_schema(settings),
            [settings](const ConfigNode& node) {
                node.allow_only(keys_of(settings));
                read_settings(node, settings);
            },
            [settings] { return save_settings(settings); },
            [settings](const StoredJson& json) { load_settings(json, settings); }};
}

} // namespace hexarena
