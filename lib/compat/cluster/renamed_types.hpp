#pragma once

#include "lib/cluster/avoided_nodes.hpp"
#include "lib/cluster/outcome_collector.hpp"
#include "lib/cluster/submitter.hpp"
#include "lib/cluster/task_assignments.hpp"

namespace hexarena {

using Intake = OutcomeCollector;
using NodeWatch = AvoidedNodes;
using Pace = Throttle;
using TaskBoard = TaskAssignments;

} // namespace hexarena
