#pragma once

#include <cstdint>
#include <vector>

#include "lib/event/terms/config_node.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {

struct Setting;

/// The table of the settings that a database stores for a tournament; see
/// lib/event/terms/setting.hpp.
std::vector<Setting> rule_settings(TournamentRules& rules);

/// Applies the defaults and checks that depend on several settings, once the table has been read
/// from `root`. Throws `PlacedUsageError`.
void complete_rules(const ConfigNode& root, TournamentRules& rules, std::int64_t players);

} // namespace hexarena
