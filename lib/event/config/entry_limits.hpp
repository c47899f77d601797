#pragma once

// Limits on the engines that `for_each` and `sweep` make, since a short file could otherwise ask
// for more than any machine holds. Entries that are written out one by one have no limit.

#include <cstddef>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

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

} // namespace hexarena
