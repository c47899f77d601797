#pragma once

// Heuristics about what comes next in SGF text. The parser uses them to recover from damage and
// from unescaped brackets.

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"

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

/// A value after repair, and where it ends.
struct ValueEnd {
    std::string raw;      ///< The value, properly escaped.
    std::size_t next = 0; ///< The offset at which parsing continues.
    bool is_cut = false;  ///< The value is truncated: at `next` the text ends or a game begins.
};

/// Finds where a value of `text` really ends. `value` runs to its first unescaped bracket, which is
/// wrong if its text was not escaped or was truncated. `is_literal_name` says that it is a player's
/// name from a producer that never escapes them. Repairs are added to `findings`.
ValueEnd find_value_end(std::string_view text, const SgfValue& value, bool is_literal_name,
                        Findings& findings);

} // namespace hexarena
