#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Splits a command at spaces, honouring quotes and backslashes as a shell does, and expanding
/// nothing. Throws `UsageError` for an unclosed quote or an empty command.
std::vector<std::string> split_command(std::string_view command);

/// One word for a shell, quoted unless it needs no quotes.
std::string shell_quoted(std::string_view word);

/// The inverse of `split_command`, and safe to hand to a shell.
std::string join_command(const std::vector<std::string>& words);

} // namespace hexarena
