#pragma once

#include "tools/common/program.hpp"

namespace hexarena {

/// `run`.
void add_run_command(Program& program);

/// `status`, `games`, `faults` and `check`, which change nothing.
void add_inquiry_commands(Program& program);

/// `withdraw`, `replay`, `overrule` and `enter`.
void add_organiser_commands(Program& program);

/// `worker`.
void add_worker_command(Program& program);

} // namespace hexarena
