#pragma once

// Walks through one open file, and through the archives within it.

#include <filesystem>
#include <functional>
#include <string>

#include "formats/source/input.hpp"

namespace hexarena {

/// Where a stream of bytes comes from. See `Input`.
struct InputOrigin {
    std::string name;
    std::filesystem::path path;
    bool is_named = false;
    int depth = 0; ///< The archives around it.
};

/// What `visit_inputs` was given.
struct InputVisit {
    const std::string& encoding;
    const std::function<void(Input&)>& visit;
    const DiagnosticSink& report;
    const UnpackLimits& limits;
};

/// Whether a path leads through something like `.git` or `__MACOSX`, which is never read.
bool is_system_file(std::string_view path);

/// Visits the file from its current offset on, or each member if it is packed.
///
/// Packed data that fails its checksum is reported and not visited. For that, a member is unpacked
/// before it is visited, and a large one is unpacked twice. Only a large member from a pipe is
/// visited unchecked, and the error then comes afterwards.
void visit_open_file(int descriptor, const InputOrigin& origin, const InputVisit& how);

} // namespace hexarena
