#pragma once

// The values of Hex SGF's properties, as any producer writes them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/sgf/tree.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/record/markup.hpp"
#include "lib/game/record/replay.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

/// Our private properties, which hold what standard SGF has no property for. The
/// `origin_fields` have further ones.
namespace sgf_id {
inline constexpr std::string_view reason = "HXR";
inline constexpr std::string_view pair = "HXP";
inline constexpr std::string_view opening_length = "HXO";
inline constexpr std::string_view seconds = "HXT";
inline constexpr std::string_view evaluation = "HXE";
inline constexpr std::string_view turning_points = "HXK";
inline constexpr std::string_view is_void = "HXV";
inline constexpr std::string_view source_file = "HXF";
inline constexpr std::string_view source_game = "HXN";
} // namespace sgf_id

/// The colour of `B` or `W`.
constexpr Colour colour_of_id(std::string_view id) {
    return id[0] == 'B' ? Colour::black : Colour::white;
}

constexpr std::string_view id_of(Colour colour) {
    return colour == Colour::black ? "B" : "W";
}

/// The meaning of a value of `B` or `W`. `nonsense` is a value that is not a move.
struct SgfMove {
    enum class Kind : std::uint8_t { stone, swap, pass, resign, forfeit, nonsense };

    Kind kind = Kind::nonsense;
    Cell cell;
};

SgfMove parse_sgf_move(std::string_view raw, BoardSize size);

/// Whether a value is a cell as two letters, column then row.
constexpr bool is_letter_pair(std::string_view raw) {
    return raw.size() == 2 && is_letter(raw[0]) && is_letter(raw[1]);
}

/// The cell of such a pair. On boards of more than 26 cells a side, capitals continue after `z`; on
/// other boards case is ignored.
constexpr Cell letter_pair_cell(std::string_view pair, BoardSize size) {
    constexpr int letters = 26;
    const bool large = size.columns > letters || size.rows > letters;
    const auto coordinate = [large](char c) {
        return c >= 'a' ? c - 'a' : c - 'A' + (large ? letters : 0);
    };
    return {coordinate(pair[0]), coordinate(pair[1])};
}

/// Parses a cell written as `c2` or `cb`. It may lie off the board.
std::optional<Cell> parse_point(std::string_view raw, BoardSize size);

/// The cells of a point or of a rectangle such as `b2:c3`. Empty if the value is neither, or if the
/// rectangle is larger than any board.
std::vector<Cell> parse_points(std::string_view raw, BoardSize size);

/// How a property other than a move holds cells.
enum class PointSyntax : std::uint8_t { none, list, label, line };

PointSyntax point_syntax_of(std::string_view id);

/// The labels or marks in one value, without their `move_count`. Empty for any other property.
std::vector<Markup> parse_markup(const SgfValue& value, BoardSize size);

/// Parses `B`, `W`, `black`, `white`, `1` or `2`.
std::optional<Colour> parse_sgf_colour(std::string_view raw);

/// Parses `RE`, with Black as the first seat. Adds a finding for a value that is not standard.
Claim parse_sgf_result(Token value, Findings& findings);

/// The value of `RE` for a game that `winner` won.
std::string sgf_result(Colour winner, Reason reason);

/// Sets `rules` from the variant words and `no-swap` in `RU`. Other words are ignored.
void read_sgf_rules(std::string_view raw, Rules& rules);

/// The inverse of `read_sgf_rules`. Empty for ordinary Hex with swap.
std::string sgf_rules(const Rules& rules);

/// The value of `SZ`, such as `11` or `11:9`.
std::string sgf_size(BoardSize size);

} // namespace hexarena
