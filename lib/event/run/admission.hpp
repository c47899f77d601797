#pragma once

// Taking engines into a tournament while its games are being played.

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lib/base/os/interrupts.hpp"
#include "lib/event/run/enrolment.hpp"

namespace hexarena {

/// What a run is going on with.
struct RunningField {
    TournamentConfig config;
    TournamentState state;
    std::set<PlayerId> playing; ///< The engines that are being given games.
    bool tries_engines = true;  ///< Whether engines can be started on this machine.
};

/// A line-up whose new engines have been built and tried. Nothing of it is stored yet.
struct Admission {
    TournamentConfig config;
    std::vector<StoredPlayer> players;
    std::vector<PlayerId> lineup;
    std::map<PlayerId, Contestant> contestants;
    /// The engines that were not playing, each with why it cannot, or with an empty text.
    std::map<PlayerId, std::string> newcomers;
    std::vector<std::string> notices;
};

/// Prepares the engines of the changed configuration that are not playing, and its number of games
/// or rounds. Throws `UsageError` if it changes a rule, the openings or an engine that is playing,
/// and `Cancelled` on a request to stop.
Admission admit_changed_config(const RunningField& field, TournamentConfig changed,
                               const std::filesystem::path& database,
                               const StopRequest& stop_request);

/// Prepares a withdrawn engine to play again. Throws `UsageError` if it cannot.
Admission admit_withdrawn_player(RunningField field, const std::string& name,
                                 const std::filesystem::path& database,
                                 const StopRequest& stop_request);

} // namespace hexarena
