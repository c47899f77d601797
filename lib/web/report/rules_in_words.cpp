#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/setting.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

struct SettingWords {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
};

/// Any other rule is labelled with the description in its declaration.
constexpr auto setting_words = std::to_array<SettingWords>({
    {"name", "event"},
    {"format", "format"},
    {"games", "games in a match"},
    {"rounds", "rounds"},
    {"playoffs", "playoffs after a tie", " at most"},
    {"challengers", "challengers"},
    {"board", "board"},
    {"swap", "swap rule"},
    {"variant", "variant"},
    {"openings", "openings"},
    {"spread_openings", "openings differ by pairing"},
    {"seed", "random seed"},
    {"move_timeout", "limit for a move", " s"},
    {"margin", "grace on the clock", " s"},
    {"pass", "a pass"},
    {"anchors", "fixed ratings"},
    {"adjudicate", "adjudication"},
    {"solver_share", "the solver's share of the time"},
    {"command", "command"},
    {"setup", "set-up"},
    {"time", "clock"},
    {"sha256", "SHA-256"},
    {"dialect", "dialect"},
});

struct ValueWords {
    std::string_view key;
    std::string_view value;
    std::string_view words;
};

constexpr auto value_words = std::to_array<ValueWords>({
    {"pass", "illegal", "is an illegal move"},
    {"pass", "resign", "is a resignation"},
    {"pass", "allow", "is allowed"},
    {"adjudicate", "proof", "once the solver proves the winner"},
});

const SettingWords* words_of_setting(std::string_view key) {
    const auto* const found = std::ranges::find(setting_words, key, &SettingWords::key);
    return found == setting_words.end() ? nullptr : found;
}

std::string with_spaces(std::string name) {
    std::ranges::replace_if(name, [](char c) { return c == '_' || c == '-'; }, ' ');
    return name;
}

std::string scalar_in_words(const StoredJson& value) {
    if (value.is_boolean()) {
        return value.get<bool>() ? "yes" : "no";
    }
    if (value.is_number_float()) {
        return fmt::format("{}", value.get<double>());
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

/// A list's items are scalars, or objects that start with a name, as in "c (min 0, max 1)".
std::string value_in_words(const StoredJson& value) {
    if (!value.is_array()) {
        return scalar_in_words(value);
    }
    std::vector<std::string> items;
    for (const StoredJson& item : value) {
        if (!item.is_object() || item.empty()) {
            items.push_back(scalar_in_words(item));
            continue;
        }
        std::vector<std::string> details;
        for (const auto& [key, part] : item.items()) {
            details.push_back(with_spaces(key) + (part == true ? "" : ' ' + scalar_in_words(part)));
        }
        items.push_back(fmt::format("{} ({})", scalar_in_words(item.front()),
                                    fmt::join(details.begin() + 1, details.end(), ", ")));
    }
    return fmt::format("{}", fmt::join(items, "; "));
}

std::string anchors_in_words(const NamedAnchors& anchors) {
    std::vector<std::string> parts;
    for (const auto& [name, rating] : anchors) {
        parts.push_back(fmt::format("{} at {:g} Elo", name, rating.elo));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// A stored value that no file could give stands for none.
bool stands_for_none(const StoredJson& value, const StoredJson& schema) {
    return (schema.contains("minimum") && value < schema["minimum"]) ||
           (schema.contains("exclusiveMinimum") && value <= schema["exclusiveMinimum"]);
}

void add_members(Facts& facts, const Setting& setting, const StoredJson& object) {
    const StoredJson schema = StoredJson::parse('{' + setting.value.schema + '}');
    for (const auto& [key, value] : object.items()) {
        const StoredJson member =
            schema.value("properties", StoredJson::object()).value(key, StoredJson::object());
        if (!stands_for_none(value, member)) {
            facts.emplace_back(member.value("description", with_spaces(key)),
                               value_in_words(value));
        }
    }
}

std::string rule_in_words(const TournamentRules& rules, std::string_view key,
                          const StoredJson& value) {
    const std::string text = value_in_words(value);
    if (key == "format") {
        return rules.format->test() != nullptr ? "SPRT" : with_spaces(text);
    }
    if (key == "anchors") {
        return anchors_in_words(rules.anchors);
    }
    if (key == "games") {
        // A format that chooses its pairings as it goes has no matches.
        const GameCount count = rules.format->game_count();
        const std::string games = with_commas(rules.format->games);
        return count == GameCount::planned  ? games
               : count == GameCount::capped ? games + " at most"
                                            : "";
    }
    for (const ValueWords& known : value_words) {
        if (known.key == key && known.value == text) {
            return std::string(known.words);
        }
    }
    const SettingWords* words = words_of_setting(key);
    return text + std::string(words != nullptr ? words->unit : "");
}

} // namespace

std::string setting_in_words(std::string_view key) {
    const SettingWords* words = words_of_setting(key);
    return words != nullptr ? std::string(words->label) : with_spaces(std::string(key));
}

Facts rules_in_words(TournamentRules rules) {
    Facts facts;
    for (const Setting& setting : rule_settings(rules)) {
        if (!setting.stored) {
            continue;
        }
        const StoredJson value = setting.value.save();
        const SettingWords* words = words_of_setting(setting.key);
        if (words == nullptr && value.is_object()) {
            add_members(facts, setting, value);
        } else {
            facts.emplace_back(words == nullptr && !setting.description.empty()
                                   ? std::string(setting.description)
                                   : setting_in_words(setting.key),
                               rule_in_words(rules, setting.key, value));
        }
    }
    return facts;
}

} // namespace hexarena
