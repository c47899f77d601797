#pragma once

// The words of a line of free text, each with its meaning. list_line.hpp has their grammar.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formats/games/move_lists/list_line.hpp"

namespace hexarena {

struct ListWord {
    enum class Kind : std::uint8_t {
        other,
        number,
        size,
        size_label, ///< "size" or "boardsize", after which a plain number is a size too.
        move,
        colour,
        verb,  ///< It may stand between a colour and its move, as "places" does.
        score, ///< A whole result, such as `1-0` or `W+R`.
        wins,
        outcome, ///< Another word that speaks of who wins or how, such as "lost".
    };

    Kind kind = Kind::other;
    TextSpan span;
    ListedMove::Kind move = ListedMove::Kind::mistake;
    Cell cell;
    ListedColour colour = ListedColour::none;
    /// It stands in round or curly brackets, after a move that does not.
    bool is_aside = false;
};

/// The words of `line` from the offset `begin` on. Cells that are run together are a word each.
std::vector<ListWord> list_words(std::string_view line, std::size_t begin = 0);

/// Whether the words of `line` look like a game whose cells are numbers, as `2,5,7,resign` does.
bool are_numbered_cells(std::span<const ListWord> words, std::string_view line);

} // namespace hexarena
