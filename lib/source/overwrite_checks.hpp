#pragma once

// Checks that keep a command from writing its result over what it reads.

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Whether `output` is a file name, as opposed to nothing or `-` for standard output.
bool names_file(const std::filesystem::path& output);

/// Whether `path` is `source` or lies within it, under whatever names and links.
bool lies_in_source(const std::filesystem::path& path, const std::string& source);

/// Whether `path` is an SQLite database, or a file that SQLite keeps beside one. This process must
/// not have it open; see `Database`.
bool is_part_of_database(const std::filesystem::path& path);

/// Throws `UsageError` if writing `output` would replace a database, one of the sources or a file
/// in one. An earlier report is no source, and may be replaced.
void require_distinct_output(const std::filesystem::path& output,
                             const std::vector<std::string>& sources);

} // namespace hexarena
