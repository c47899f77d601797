#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lib/event/intake/source_files.hpp"

namespace hexarena {

/// How to run a submission, in the terms of an engine's entry.
struct Recipe {
    std::filesystem::path folder; ///< Within the submission; empty for that itself.
    std::string protocol;
    std::vector<std::string> command;
    std::string build; ///< A line for the shell, or empty.
};

/// The recipe for the program that begins in `file`. If it `is_loaded`, the file is not run but
/// named to a protocol that imports it.
Recipe recipe_for(const SourceFiles& files, const SourceFile& file, bool is_loaded);

} // namespace hexarena
