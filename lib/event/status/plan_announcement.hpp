#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/schedule/schedule.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// The lines with which a run begins: what is stored, and how much is left to play.
std::vector<std::string> describe_plan(const TournamentState& state, const Schedule& schedule,
                                       const std::filesystem::path& database);

} // namespace hexarena
