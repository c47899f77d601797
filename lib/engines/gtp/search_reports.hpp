#pragma once

// What GTP engines say about a search. Each reader returns nothing for a text without a win rate
// from 0 to 1.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/command_line.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

struct SearchReport {
    double win_rate = 0.5;
    std::int64_t visits = 0;
    std::vector<std::string> line; ///< In the engine's own words, and perhaps followed by others.
};

/// Reads the reply to `hexarena-evaluation`: `winrate X visits N pv MOVE...`.
std::optional<SearchReport> read_hexarena_report(std::string_view text);

/// Reads the reply to `mohex-search-statistics`, from its lines Score, Count and Sequence.
std::optional<SearchReport> read_mohex_report(std::string_view text);

/// Reads the reply to `kata-genmove_analyze`, from the last line that has `info move VERTEX`. Its
/// visits are those of all the moves on that line. Whose win rate it is depends on the engine's
/// settings; see `kata_win_rate_perspective`.
std::optional<SearchReport> read_kata_report(std::string_view text, std::string_view vertex);

/// The colour whose win rate KataHex reports, or nothing for that of the player to move. GTP cannot
/// ask for this setting, so it is read from the `-config` and `-override-config` of its command.
std::optional<Colour> kata_win_rate_perspective(const Launch& launch);

/// The word after the last `key`, or nothing.
std::string_view word_after(std::string_view key, std::string_view text);

std::optional<double> read_win_rate(std::string_view word);

} // namespace hexarena
