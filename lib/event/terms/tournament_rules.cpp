#include "lib/event/terms/tournament_rules.hpp"

#include <algorithm>

#include "formats/json/json_values.hpp"
#include "lib/event/terms/rule_settings.hpp"
#include "lib/event/terms/setting.hpp"

namespace hexarena {
namespace {

/// Takes a copy, because a table of settings needs an object that it could change.
StoredJson rules_json(TournamentRules rules) {
    return save_settings(rule_settings(rules));
}

Facts facts_in(const StoredJson& json) {
    Facts facts;
    for (const auto& [key, value] : json.items()) {
        facts.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return facts;
}

} // namespace

std::string fact_named(std::string_view key, const Facts& facts) {
    const auto found = std::ranges::find(facts, key, &Facts::value_type::first);
    return found == facts.end() ? "" : found->second;
}

Facts facts_of(const TournamentRules& rules) {
    return facts_in(rules_json(rules));
}

std::string serialise(const TournamentRules& rules) {
    return json_text(rules_json(rules));
}

std::string serialise(const Facts& facts) {
    StoredJson json = StoredJson::object();
    for (const auto& [key, value] : facts) {
        json[key] = value;
    }
    return json_text(json);
}

TournamentRules parse_tournament_rules(const std::string& json) {
    TournamentRules rules;
    load_settings(StoredJson::parse(json), rule_settings(rules));
    return rules;
}

Facts parse_facts(const std::string& json) {
    return facts_in(StoredJson::parse(json));
}

} // namespace hexarena
