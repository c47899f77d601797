#pragma once

// Entries of `for_each` that run the code that it matches. That code may be anybody's, so it is
// confined unless the file says otherwise.

#include <string>

#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

inline Confinement limits_of_submissions() {
    return {.ram_megabytes = 2048, .processes = 64, .pause = true, .sandbox = true};
}

/// Whether the entry's program, script, folder or search path for code comes from the match of
/// `pattern`. It does not if the match is only an argument, as a network for the user's engine is.
/// `model` still has its `{path}` and `{stem}`.
bool runs_matched_code(const PlayerConfig& model, const std::string& pattern);

} // namespace hexarena
