#pragma once

// The checks that keep a tournament from being resumed under different conditions.

#include <string>
#include <vector>

#include "lib/event/store/state.hpp"

namespace hexarena {

/// One line for each key that differs, as in `board: was 11x11, is 13x13`.
std::vector<std::string> changed_facts(const Facts& before, const Facts& now);

/// The same for rules, except those that only say how much is played, such as `games`.
std::vector<std::string> changed_rules(const TournamentRules& before, const TournamentRules& now);

/// Throws `UsageError` unless the format `now` can continue from the pairings of `before`.
void require_compatible_format(TournamentFormat before, TournamentFormat now);

/// Throws `UsageError` if the line-up of a knockout, an SPRT or a tuning, the match length of a
/// knockout, or the names and kinds of tuned parameters have changed. `--accept-changes` does not
/// allow these changes.
void require_same_structure(const TournamentState& state, const FormatSettings& format,
                            const std::vector<PlayerId>& lineup);

/// Throws the `UsageError` that lists the changes and the ways forward.
[[noreturn]] void refuse_changes(const std::vector<std::string>& changes, bool has_changed_engine);

} // namespace hexarena
