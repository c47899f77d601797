#pragma once

#include <cstddef>
#include <string>

#include "lib/event/config/matched_paths.hpp"
#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

// Limits on the engines that `for_each` and `sweep` make, since a short file could otherwise ask
// for more than any machine holds. Entries that are written out one by one have no limit.

inline constexpr std::size_t most_made_entries = most_matched_paths;
inline constexpr std::size_t most_swept_names = 20;
inline constexpr std::size_t longest_swept_value = 4096;

/// Counts the entries that are made for one tournament, and the size of their settings.
class MadeEntries {
public:
    /// Counts `copies` of an entry before they are made. Throws `UsageError` past a limit.
    void add(const PlayerConfig& model, std::size_t copies);

private:
    std::size_t count_ = 0;
    std::size_t bytes_ = 0;
};

/// Throws `UsageError` if some entries were made, and the format has too many pairings to consider.
void validate_pairing_count(const TournamentConfig& config);

/// A copy of `model` with `{path}` and `{stem}` filled in. If its folder is missing, it has that as
/// its `failure`.
PlayerConfig entry_for(const MatchedPath& match, const PlayerConfig& model);

/// Writes `{path}` again wherever such a copy has its absolute path, so that its settings can be
/// compared with those from before the tournament was moved.
void restore_path_marks(PlayerConfig& player);

// Entries of `for_each` that run the code that it matches. That code may be anybody's, so it is
// confined unless the file says otherwise.

inline Confinement limits_of_submissions() {
    return {.ram_megabytes = 2048, .processes = 64, .pause = true, .sandbox = true};
}

/// Whether the entry's program, script, folder or search path for code comes from the match of
/// `pattern`. It does not if the match is only an argument, as a network for the user's engine is.
/// `model` still has its `{path}` and `{stem}`.
bool runs_matched_code(const PlayerConfig& model, const std::string& pattern);

} // namespace hexarena
