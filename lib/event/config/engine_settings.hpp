#pragma once

// An engine's entry in a tournament file.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

struct Setting;

/// The table of an engine's settings; see lib/base/settings/setting.hpp. Those that are `stored`
/// travel in the line of a job, and the facts are what a database keeps.
std::vector<Setting> engine_settings(PlayerConfig& player);

/// The further keys that an entry may have in a course, and both tables together.
std::vector<Setting> course_settings(PlayerConfig& player);
std::vector<Setting> entry_settings(PlayerConfig& player);

/// Adds the entries of `engines` to `config`. `root` may hold defaults for them. Throws
/// `PlacedUsageError`.
void read_players(const ConfigNode& root, TournamentConfig& config);

/// A player from a name and a command. The command `human` seats a person.
PlayerConfig make_player(std::string name, std::vector<std::string> command,
                         const std::filesystem::path& folder);

/// Makes the entry play within this process. Its command then only describes it, and is part of its
/// identity, as are its `files` and its clock. The settings that concern a process are dropped.
void seat_in_process(PlayerConfig& player, std::shared_ptr<const InProcessProgram> program);

/// The facts about a player that must not change unnoticed during a tournament, as valid UTF-8.
/// `time` is the clock that it plays with, and `sha256` the hash of its program.
Facts identity_facts(PlayerConfig player, const TimeControl& time, const std::string& sha256);

// A time control in a tournament file, for the whole tournament or for one engine.

/// Reads text in the form of `parse_time_control`, a number of seconds, or an object.
TimeControl read_time_control(const ConfigNode& node);

/// The keywords of JSON Schema for a time control, and those that refer to them in the schema of a
/// tournament file.
std::string time_control_schema();
inline constexpr const char* time_control_reference = R"("$ref": "#/$defs/time")";

} // namespace hexarena
