#pragma once

#include <filesystem>
#include <vector>

#include "lib/engines/protocols.hpp"
#include "lib/event/intake/source_files.hpp"

namespace hexarena {

/// A file in which a program for a protocol may begin.
struct EntryPoint {
    const SourceFile* file;
    const Protocol* protocol;
    std::filesystem::path command_file; ///< The `cmd.txt` that names it, if one does.
};

bool can_be_started(const SourceFile& file);

/// The files that show the `Signs` of one of these protocols. A protocol that loads the file comes
/// first, since such a file may start a program of another.
std::vector<EntryPoint> entry_points_in(const SourceFiles& files,
                                        std::vector<const Protocol*> protocols);

/// All programs, as if they spoke this protocol.
std::vector<EntryPoint> programs_taken_for(const Protocol& protocol, const SourceFiles& files);

/// Sets each `command_file`. A `cmd.txt` names a module and a class, or holds a command.
void note_command_files(const SourceFiles& files, std::vector<EntryPoint>& points);

} // namespace hexarena
