#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/game/play/referee.hpp"

namespace hexarena {

inline constexpr int most_games_a_pairing = 100'000'000;

/// Named values in words, such as {"board", "11x11"}, in the order in which to show them.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// The value of a fact, or an empty text if there is none.
std::string fact_named(std::string_view key, const Facts& facts);

/// A player's place among those that were made from one entry, by which a report plots strength.
struct SeriesPlace {
    std::string
        series;   ///< The entry's name with its placeholders. Empty for a player in no series.
    Facts values; ///< What stood for each placeholder.
};

/// What a database stores of a tournament's configuration, apart from the players. The members are
/// declared as settings in lib/event/terms/rule_settings.cpp.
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
    /// The share of the engines' thinking time that adjudication may spend. With 0 it has a fixed
    /// number of steps for each move.
    double solver_share = 0;
};

/// The stored rules in words, under the keys of a tournament file. Those that do not apply to the
/// format are left out.
Facts facts_of(const TournamentRules& rules);

/// The JSON text that a database holds. Equal rules give equal text in every release.
std::string serialise(const TournamentRules& rules);
std::string serialise(const Facts& facts);

/// The inverses of `serialise`. They throw a `std::exception` for malformed text.
TournamentRules parse_tournament_rules(const std::string& json);
Facts parse_facts(const std::string& json);

} // namespace hexarena
