#pragma once

// An external program as a `Player`: `EngineSpec`, `split_command`, `start_engine`.

#include "lib/base/core/command_line.hpp"
#include "lib/base/process/spawn.hpp"
#include "lib/engines/protocols.hpp"
