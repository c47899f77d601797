#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/event/schedule/schedule.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

class ConfigNode;
struct Setting;

/// What a database stores of a tournament's configuration, apart from the players. Each member has
/// its row in `rule_settings`.
struct TournamentRules : RefereeRules {
    std::string name;
    AnyFormat format;
    Rules rules;
    std::uint64_t seed = 1;
    std::string openings; ///< A description that changes whenever the openings do.
    /// If true, each pairing starts at a different place in the list of openings, and the default
    /// openings continue with longer move sequences once they are used up.
    bool spread_openings = false;
    std::optional<Seconds> move_timeout;
    Seconds margin = GameTerms().margin;
    PassPolicy pass = PassPolicy::illegal;
    NamedAnchors anchors; ///< They fix ratings, and change no game.

    /// The schedule of a ledger under these rules, before its first plan. See `PairingTerms`.
    Schedule schedule(Ledger ledger, int games_at_once = 1, int games_in_batches = 1) const;
};

/// The table of the rules' settings, for their present format.
std::vector<Setting> rule_settings(TournamentRules& rules);

/// Reads the rules from a tournament file. Throws `PlacedUsageError`.
void read_rules(const ConfigNode& root, TournamentRules& rules);

/// Applies the defaults and checks that depend on several settings or on the number of players.
/// Throws `PlacedUsageError`.
void complete_rules(const ConfigNode& root, TournamentRules& rules, std::int64_t players);

/// The stored rules in words, under the keys of a tournament file. Those that do not apply to the
/// format are left out.
Facts facts_of(TournamentRules rules);

/// The same without the name, the anchors, and those that only say how much is played.
Facts conditions_of(TournamentRules rules);

/// The JSON text that a database holds. Equal rules give equal text in every release.
std::string serialise(TournamentRules rules);
std::string serialise(const Facts& facts);

/// The inverses of `serialise`. They throw a `std::exception` for malformed text.
TournamentRules parse_tournament_rules(const std::string& json);
Facts parse_facts(const std::string& json);

/// Describes a tournament, as in "Winter league (round-robin, 11x11, swap)".
std::string describe_tournament(const TournamentRules& rules);

} // namespace hexarena
