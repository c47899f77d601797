#pragma once

// This machine's name, its processors and its limits.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace hexarena {

std::string host_name();

/// Sixteen hexadecimal digits that no other call, on any machine, is likely to give.
std::string unique_name();

/// The processors that this process may run on.
std::vector<int> available_cpus();

/// Confines the calling thread, and the processes it starts from now on, to these processors.
void pin_thread(std::span<const int> cpus);

/// Raises the limit on open descriptors to `count`. Throws `UsageError` if that is not allowed.
void reserve_descriptors(std::size_t count);

/// Raises that limit by `count`, as far as is allowed.
void allow_more_descriptors(std::size_t count);

/// Makes the calling thread, and the threads that it starts, give way to the engines.
void lower_thread_priority();

/// Whether the file system of an existing path is one of the common disk or memory kinds, which
/// other machines cannot have mounted as well.
bool is_on_local_disk(const std::filesystem::path& path);

} // namespace hexarena
