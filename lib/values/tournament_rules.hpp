#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lib/play/referee.hpp"
#include "lib/schedule/format_settings.hpp"

namespace hexarena {

/// Named values in words, such as {"board", "11x11"}, in the order in which to show them.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// What a database remembers of a tournament's configuration, apart from the players.
struct TournamentRules {
    std::string name;
    FormatSettings format;
    Rules rules;
    std::uint64_t seed = 1;
    std::string openings; ///< A description that changes whenever the openings do.
    std::optional<Seconds> move_timeout;
    Seconds margin = GameTerms().margin;
    PassPolicy pass = PassPolicy::illegal;
    bool adjudicate = false;
};

/// Under the keys that the configuration uses; only those that apply to the format.
Facts facts_of(const TournamentRules& rules);

/// JSON, as the database holds them.
std::string serialise(const TournamentRules& rules);
std::string serialise(const Facts& facts);
TournamentRules parse_tournament_rules(const std::string& json);
Facts parse_facts(const std::string& json);

} // namespace hexarena
