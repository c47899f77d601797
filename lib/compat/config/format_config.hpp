#pragma once

#include "lib/schedule/format_settings.hpp"
#include "lib/values/config_node.hpp"

namespace hexarena {

/// The keys of a tournament file that say who plays whom, and how often.
FormatSettings read_format_settings(const ConfigNode& root);

} // namespace hexarena
