#pragma once

// Running a stored tournament, and how it stands: `read_config_file`, `parse_config`,
// `Tournament`, `RunObserver`, `Database`, `load_status`, `standings_table`.

#include "lib/config/config_file.hpp"
#include "lib/status/status_tables.hpp"
#include "lib/tournament/run.hpp"
