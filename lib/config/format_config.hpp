#pragma once

#include "lib/config/config_node.hpp"
#include "lib/schedule/format_settings.hpp"

namespace hexarena {

/// The keys of a tournament file that say who plays whom, and how often.
FormatSettings read_format_settings(const ConfigNode& root);

} // namespace hexarena
