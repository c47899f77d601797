#pragma once

#include "lib/event/executors/executor_kinds.hpp"

namespace hexarena {

/// Its plan checks the shared folder and Slurm's commands and, if the database does not exist yet,
/// that Slurm would accept the tasks. Its survey reads the shared folder and calls squeue once.
ExecutorKind slurm_executor();

} // namespace hexarena
