#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "lib/process/spawn.hpp"

namespace hexarena {

/// Makes the path of the program absolute, searching the PATH and `folder`. Throws
/// `UnrunnableProgram` if it is missing or not executable.
void locate_program(Launch& launch, const std::filesystem::path& folder);

/// The files whose hash identifies an engine: its program and, if that is an interpreter, the
/// script.
std::vector<std::filesystem::path> program_files(const Launch& launch);

} // namespace hexarena
