#pragma once

// An external program as a `Player`: `EngineSpec`, `split_command`, `start_engine`.

#include "lib/core/command_line.hpp"
#include "lib/engine/protocols.hpp"
#include "lib/process/spawn.hpp"
