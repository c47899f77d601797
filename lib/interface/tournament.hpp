#pragma once

// Running a stored tournament, and how it stands: `read_config_file`, `parse_config`,
// `Tournament`, `RunObserver`, `Database`, `load_status`, `standings_table`.

#include "lib/event/config/config_file.hpp"
#include "lib/event/run/run.hpp"
#include "lib/event/status/status_tables.hpp"
