#pragma once

// The words of which the headings of tables of results are made. A `key` is from `heading_key`.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// A heading in lower case, without spaces, `_`, `-`, `.` and `#`.
std::string heading_key(std::string_view heading);

/// Whether a line has a word without which the usual headings give no outcome. It is much faster
/// than `locate_columns`.
bool may_head_results(std::string_view line);

/// `player1` for `player1name` or `player1id`.
std::string_view heading_core(std::string_view key);

/// `red` for `redplayer`, `1` for `agent1name` or `p1`, and `self` for `agent`.
std::string_view heading_side(std::string_view key);

/// Whose wins a column counts: `black` for `blackwins`, and an empty text for `totalwins`.
std::optional<std::string_view> owner_of_wins(std::string_view key);

/// Of several headings for one side, the lowest names the player: `player1` before `team1`, and any
/// name before an `id`.
std::size_t player_heading_rank(std::string_view key);

} // namespace hexarena
