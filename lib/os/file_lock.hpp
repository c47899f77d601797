#pragma once

#include <filesystem>
#include <optional>

#include "lib/os/descriptor.hpp"

namespace hexarena {

/// Claims a file, which is made if need be, until the descriptor closes or the process dies. Gives
/// nothing if another holds the claim. It hinders neither readers nor SQLite's own locks, and works
/// across a network file system.
std::optional<Descriptor> try_to_lock(const std::filesystem::path& path);

} // namespace hexarena
