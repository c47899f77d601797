#pragma once

// Pieces of sentences for messages and notes.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// A number with thousands separators, as in "14,727".
std::string with_commas(std::int64_t number);

/// A number with its noun, as in "1 game" and "14,727 games".
std::string counted(std::int64_t count, std::string_view noun);

/// A user's text in double quotes, shortened with "..." if it has more than `longest` bytes.
std::string in_quotes(std::string_view text, std::size_t longest = 40);

/// The first five of `items`, followed by "and N more" if there are others.
std::string some_of(const std::vector<std::string>& items, std::string_view separator = ", ");

/// The last lines of a program's standard error, indented under a heading; empty if there are none.
std::string describe_error_tail(std::string_view tail);

} // namespace hexarena
