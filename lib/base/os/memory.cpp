#include "lib/base/os/memory.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {
namespace {

/// The number after a word in a file, or without a `name` the one that the file starts with.
std::optional<double> figure_in(const std::filesystem::path& path, std::string_view name = "") {
    std::ifstream file(path);
    for (std::string word; !name.empty() && file >> word && word != name;) {
    }
    double figure = 0;
    return file >> figure ? std::optional(figure) : std::nullopt;
}

/// Files that the kernel has only cached count as free.
double free_share_of_group(const std::filesystem::path& group) {
    const auto share = [&](const char* limit_file, const char* use_file, const char* cache) {
        const auto limit = figure_in(group / limit_file);
        const auto used = limit ? figure_in(group / use_file) : std::nullopt;
        return used && *limit > 0
                   ? 1 - (*used - figure_in(group / "memory.stat", cache).value_or(0)) / *limit
                   : 1;
    };
    return std::min(share("memory.max", "memory.current", "inactive_file"),
                    share("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"));
}

} // namespace

std::filesystem::path memory_group(const std::filesystem::path& root) {
    // Lines read "0::/group" for version 2 of control groups, and "7:memory:/group" for version 1.
    constexpr std::string_view unified = "0::/";
    constexpr std::string_view memory = ":memory:/";
    std::filesystem::path group;
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (const std::size_t place = line.find(memory); place != line.npos) {
            return root / "sys/fs/cgroup/memory" / line.substr(place + memory.size());
        }
        if (line.starts_with(unified)) {
            group = root / "sys/fs/cgroup" / line.substr(unified.size());
        }
    }
    return group;
}

double free_share_of_memory(const std::filesystem::path& root) {
    const auto total = figure_in(root / "proc/meminfo", "MemTotal:");
    const auto available = figure_in(root / "proc/meminfo", "MemAvailable:");
    double share = total && available ? *available / *total : 1;
    for (std::filesystem::path group = memory_group(root);
         group.has_relative_path() && group != root / "sys/fs"; group = group.parent_path()) {
        share = std::min(share, free_share_of_group(group));
    }
    return std::max(share, 0.0);
}

} // namespace hexarena
