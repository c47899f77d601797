#pragma once

// The files that make an engine what it is, and snapshots: copies of them, from which it can be run
// while the originals are rebuilt. A snapshot is a folder in `DB-snapshots`, named after the
// engine's hash, that holds each file under its whole path.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// The most files that an engine's `files` may come to.
inline constexpr std::size_t most_identity_files = 1000;

/// The files and links below a folder; one more than `most` if there are more. Hidden files and
/// Python's caches are left out, since they change by themselves.
std::vector<std::filesystem::path> files_in_folder(const std::filesystem::path& folder,
                                                   std::size_t most);

/// Sets the `files` of `entrant`, whose program has been located, and points it at the player's
/// snapshot if there is one. Throws `Error` if a file is missing.
void find_identity_files(const PlayerConfig& player, Entrant& entrant);

/// Gives a `snapshot_folder` to each player that asks for one. Those in `keep` go on with the
/// snapshot that they have in `state`, and there is a note for each whose originals have changed
/// since. Throws `Error` if a copy cannot be made.
std::vector<std::string> take_snapshots(TournamentConfig& config, const TournamentState& state,
                                        const std::set<PlayerId>& keep,
                                        const std::filesystem::path& database);

/// Removes all snapshots but those of the `kept` players.
void remove_snapshots(const std::filesystem::path& database, const std::vector<StoredPlayer>& kept);

} // namespace hexarena
