#pragma once

#include <filesystem>
#include <string>

#include "lib/event/config/tournament_config.hpp"
#include "lib/event/intake/intake.hpp"

namespace hexarena {

/// A course's marking, with one submission in place of its class.
struct LoneMarking {
    TournamentConfig config;
    IntakeRow student;
};

/// Unpacks the submission into the new `folder` as `take_in` would, and enters it against the
/// references of `file`. Throws `UsageError` if that is no marking, and `Error` if no program is
/// found.
LoneMarking marking_of_one(const std::filesystem::path& file,
                           const std::filesystem::path& submission, const std::string& protocol,
                           const std::filesystem::path& folder);

} // namespace hexarena
