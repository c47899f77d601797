#pragma once

// The values of Hex SGF's properties, as any producer writes them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/sgf/tree.hpp"
#include "lib/core/ascii.hpp"
#include "lib/hex/rules.hpp"
#include "lib/record/replay.hpp"

namespace hexarena {

/// Our private properties, for what SGF has no place for.
namespace sgf_id {
inline constexpr std::string_view reason = "HXR";
inline constexpr std::string_view pair = "HXP";
inline constexpr std::string_view opening_length = "HXO";
inline constexpr std::string_view seconds = "HXT";
} // namespace sgf_id

/// The colour of `B` or `W`.
constexpr Colour colour_of_id(std::string_view id) {
    return id[0] == 'B' ? Colour::black : Colour::white;
}

constexpr std::string_view id_of(Colour colour) {
    return colour == Colour::black ? "B" : "W";
}

/// What a `B` or `W` says.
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

/// On boards of more than 26 cells a side capitals go on after `z`; on others case is ignored.
constexpr Cell letter_pair_cell(std::string_view pair, BoardSize size) {
    constexpr int letters = 26;
    const bool large = size.columns > letters || size.rows > letters;
    const auto coordinate = [large](char c) {
        return c >= 'a' ? c - 'a' : c - 'A' + (large ? letters : 0);
    };
    return {coordinate(pair[0]), coordinate(pair[1])};
}

/// A cell as `c2` or `cb`, which may lie off the board.
std::optional<Cell> parse_point(std::string_view raw, BoardSize size);

/// The cells of a point or of a rectangle such as `b2:c3`; none if it is neither or is vast.
std::vector<Cell> parse_points(std::string_view raw, BoardSize size);

/// How a property other than a move holds cells.
enum class PointSyntax : std::uint8_t { none, list, label, line };

PointSyntax point_syntax_of(std::string_view id);

/// `B`, `W`, `black`, `white`, `1` or `2`.
std::optional<Colour> parse_sgf_colour(std::string_view raw);

/// Reads `RE`, taking Black for the first seat.
Claim parse_sgf_result(Token value, Findings& findings);

/// `RE` for a game that `winner` won.
std::string sgf_result(Colour winner, Reason reason);

/// Takes from `RU` the words of our variants and `no-swap`, and ignores others.
void read_sgf_rules(std::string_view raw, Rules& rules);

/// The inverse of `read_sgf_rules`. Empty for ordinary Hex with swap.
std::string sgf_rules(const Rules& rules);

/// `SZ`: `11` or `11:9`.
std::string sgf_size(BoardSize size);

} // namespace hexarena
