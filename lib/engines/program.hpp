#pragma once

// Finding an engine's program and the files that belong to it.

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/process/spawn.hpp"
#include "lib/engines/entry/engine_entry.hpp"

namespace hexarena {

/// Whether a word of a command names the file of a Python agent.
bool is_agent_file(const std::string& word);

/// Whether the command is that in a Manchester group's cmd.txt. The entry then gives only that
/// file, perhaps after a Python interpreter.
bool runs_command_file(const EngineSpec& spec);

/// Makes the path of the program absolute, searching the PATH, the launch's own folder and then
/// `folder`. Throws `UnrunnableProgram` if it is missing or not executable.
void locate_program(Launch& launch, const std::filesystem::path& folder);

/// The same for an engine of any protocol. An agent's file without an interpreter gets `python3`.
void locate_engine(EngineSpec& spec, const std::filesystem::path& folder);

/// Completes `spec` with a command that a user has typed, as words or as one line. Throws
/// `UsageError` if there is no such program or protocol.
EngineSpec engine_from_command(const std::vector<std::string>& command, EngineSpec spec);

/// The files whose hash identifies an engine: its program and, if that is an interpreter, the
/// script.
std::vector<std::filesystem::path> program_files(const Launch& launch);

/// Those, and then the entrant's further `files`.
std::vector<std::filesystem::path> identity_files(const Entrant& entrant);

// The Python and JavaScript files below this folder. They are compiled in, so that they need no
// installed path and are at hand on a cluster's nodes and in a sandbox.

/// Each file's text, by its path from this folder.
const std::map<std::string_view, std::string_view>& embedded_scripts();

inline std::string_view embedded_script(std::string_view path) {
    return embedded_scripts().at(path);
}

/// If the command is Python and a script, makes it seed Python's `random` from `{seed}` first.
EngineSpec with_python_seeded(EngineSpec spec);

} // namespace hexarena
