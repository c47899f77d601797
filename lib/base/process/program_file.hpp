#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// The executable of this process. Within a shared library that has the tools in a folder `bin` a
/// few levels above it, as the Python package has, it is their `hex-tourney`.
std::filesystem::path own_program();

/// The absolute path of a program. A name with a slash is relative to `folder`; any other is looked
/// for on the PATH, then beside our own executable, then in `folder`.
std::optional<std::filesystem::path> find_program(const std::string& name,
                                                  const std::filesystem::path& folder);

/// Whether the program is one that runs scripts, such as `python3` or `java`.
bool is_interpreter(const std::filesystem::path& program);

/// The SHA-256 of a text, in hexadecimal.
std::string sha256_of_text(std::string_view text);

/// The SHA-256, in hexadecimal, of the files one after another.
std::string sha256_of(const std::vector<std::filesystem::path>& files);

} // namespace hexarena
