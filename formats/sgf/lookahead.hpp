#pragma once

// Guesses about what comes next in SGF text, by which damage and unescaped brackets are survived.

#include <cstddef>
#include <string_view>

namespace hexarena {

/// No guess looks further than this.
inline constexpr std::size_t sgf_lookahead = 4096;

/// Whether a game tree begins here, as opposed to prose with a parenthesis.
bool starts_tree(std::string_view text);

/// Whether a tree begins here whose first node has `FF`, `GM` or `SZ`, which no variation has.
bool starts_game(std::string_view text);

/// The offset of the first place where `starts_tree` holds, or `npos`.
std::size_t find_tree(std::string_view text);

/// Whether `text` can follow the bracket that closes a value.
bool can_follow_value(std::string_view text);

/// The length of a text value whose bracket at `first_bracket` cannot be its end, or
/// `first_bracket` if no later one fits either. `text` begins with the value.
std::size_t lenient_value_length(std::string_view text, std::size_t first_bracket);

/// The length of a player's name written without any escapes, or `npos`.
std::size_t literal_name_length(std::string_view text, std::string_view id);

/// The offset of a game that begins within the first `length` bytes of a value, and so shows that
/// the value was cut short; or `npos`. `text` begins with the value.
std::size_t find_swallowed_game(std::string_view text, std::size_t length);

} // namespace hexarena
