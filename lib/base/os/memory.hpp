#pragma once

#include <filesystem>

namespace hexarena {

/// The folder of the control group that accounts for this process's memory; empty if there is none.
/// `root` is the folder that holds `proc` and `sys`.
std::filesystem::path memory_group(const std::filesystem::path& root = "/");

/// How much memory is still to be had, from 0 to 1: the least of the machine's share, and those of
/// that control group and the groups above it. It is 1 if nothing is known.
double free_share_of_memory(const std::filesystem::path& root = "/");

} // namespace hexarena
