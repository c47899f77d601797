#pragma once

#include <string>

#include "lib/base/settings/config_node.hpp"
#include "lib/game/play/clock.hpp"

// A time control in a tournament file, for the whole tournament or for one engine.

namespace hexarena {

/// Reads text in the form of `parse_time_control`, a number of seconds, or an object.
TimeControl read_time_control(const ConfigNode& node);

/// The keywords of JSON Schema for a time control, and those that refer to them in the schema of a
/// tournament file.
std::string time_control_schema();
inline constexpr const char* time_control_reference = R"("$ref": "#/$defs/time")";

} // namespace hexarena
