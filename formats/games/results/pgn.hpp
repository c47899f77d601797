#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// The usual tags that the reader of results uses.
enum PgnTag : std::uint8_t { event_tag, date_tag, white_tag, black_tag, result_tag, pair_tag };
inline constexpr std::size_t pgn_tag_count = 6;

/// The tag with this name, in upper or lower case.
std::optional<PgnTag> known_tag(std::string_view name);

/// One `[Name "value"]`, as a view of its line.
struct PgnTagPair {
    std::optional<PgnTag> known; ///< Nothing for any other tag.
    std::string_view raw_value;
    bool has_escapes = false;
    std::string_view name;

    /// Stores the value in `text`, trimmed and unescaped. PGN's `?` for an unknown value becomes
    /// empty.
    void copy_value(std::string& text) const;
};

/// Removes a tag pair, and the spaces after it, from a line that starts with `[`. The value ends at
/// the first quote that is followed by a bracket, since some writers do not escape quotes. Returns
/// nothing, and removes nothing, if the tag is malformed.
std::optional<PgnTagPair> take_tag_pair(std::string_view& rest);

/// Reads the tags White (the first seat), Black, Result, Event, Date and Pair, and those of
/// the `row_fields`. It ignores the moves, except for the result at their end.
void read_pgn_results(TextStream& text, const ResultSink& sink);

} // namespace hexarena
