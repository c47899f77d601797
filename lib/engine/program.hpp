#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "lib/process/spawn.hpp"

namespace hexarena {

/// Makes the program's path absolute; relative ones start from `folder`. Throws
/// `UnrunnableProgram`.
void locate_program(Launch& launch, const std::filesystem::path& folder);

/// The files that make an engine what it is: its program and, if that is an interpreter, the
/// script.
std::vector<std::filesystem::path> program_files(const Launch& launch);

} // namespace hexarena
