#pragma once

// Noticing that a tournament is being resumed under other conditions.

#include "lib/store/state.hpp"

namespace hexarena {

/// One line for each key that differs, as in `board: was 11x11, is 13x13`.
std::vector<std::string> changed_facts(const Facts& before, const Facts& now);

/// The same for rules, less those that only say how much is played, such as `games`.
std::vector<std::string> changed_rules(const TournamentRules& before, const TournamentRules& now);

/// Throws `UsageError` unless the one format can go on from the other's pairings.
void require_compatible_format(TournamentFormat before, TournamentFormat now);

/// Throws `UsageError` for a change to a knockout or an SPRT that no flag can make sense of.
void require_same_structure(const TournamentState& state, const FormatSettings& format,
                            const std::vector<PlayerId>& lineup);

/// Throws the `UsageError` that lists the changes and the ways forward.
[[noreturn]] void refuse_changes(const std::vector<std::string>& changes);

} // namespace hexarena
