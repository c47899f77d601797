#pragma once

// Finds a submission's program and protocol by reading it. Nothing is run.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lib/event/intake/recipe.hpp"

namespace hexarena {

struct Recognition {
    std::optional<Recipe> recipe;
    std::string problem; ///< What was found in place of one clear program.
    /// It holds a program of the student's own, if perhaps more than one.
    bool has_found_program = false;
    bool is_doubtful = false;         ///< The program's name is that of a test or a sample.
    std::vector<std::string> remarks; ///< Such as other files that could have been meant.
};

/// Reads a folder or a single file. If a `protocol` is given, no other is looked for, and a
/// submission's only program is taken to speak it.
Recognition recognise(const std::filesystem::path& submission, const std::string& protocol = "");

} // namespace hexarena
