#pragma once

// The parts of a tournament file that describe players and their clocks.

#include "lib/config/tournament_config.hpp"

namespace hexarena {

/// Text as `parse_time_control` reads it, a number of seconds, or an object.
TimeControl read_time_control(const ConfigNode& node);

/// Adds the entries of `engines` to `config`. `root` may hold defaults for them.
void read_players(const ConfigNode& root, TournamentConfig& config);

/// A player from a name and a command. The command `human` is a person.
PlayerConfig make_player(std::string name, std::vector<std::string> command,
                         const std::filesystem::path& folder);

} // namespace hexarena
