#include "lib/compat/config/format_config.hpp"

#include <set>
#include <string_view>

#include "lib/values/rule_settings.hpp"
#include "lib/values/setting.hpp"

namespace hexarena {

FormatSettings read_format_settings(const ConfigNode& root) {
    const std::set<std::string_view> keys{"format", "games", "playoffs", "challengers",
                                          "rounds", "sprt",  "adaptive"};
    TournamentRules rules;
    Settings settings = rule_settings(rules);
    std::erase_if(settings, [&](const Setting& setting) { return !keys.contains(setting.key); });
    read_settings(root, settings);
    const auto engines = root.find("engines");
    complete_rules(root, rules, engines ? std::ssize(engines->items()) : 0);
    return rules.format;
}

} // namespace hexarena
