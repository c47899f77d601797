#pragma once

// Heuristics about what comes next in SGF text. The parser uses them to recover from damage and
// from unescaped brackets.

#include <cstddef>
#include <string_view>

namespace hexarena {

/// The greatest number of bytes that these heuristics look ahead.
inline constexpr std::size_t sgf_lookahead = 4096;

/// Whether an identifier and its opening bracket come next.
bool starts_property(std::string_view text);

/// Whether a game tree begins here, as opposed to prose with a parenthesis.
bool starts_tree(std::string_view text);

/// Whether a tree begins here whose first node has `FF`, `GM` or `SZ`, which no variation has.
bool starts_game(std::string_view text);

/// The offset of the first place where `starts_tree` holds, other than in a program's `for`
/// loop, or `npos`.
std::size_t find_tree(std::string_view text);

/// Whether `text` can follow the bracket that closes a value.
bool can_follow_value(std::string_view text);

} // namespace hexarena
