#include "formats/games/stray_text.hpp"

#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/move_lists/list_line.hpp"
#include "formats/sgf/lookahead.hpp"
#include "formats/text/charset.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {

std::size_t find_stray_game(std::string_view text) {
    constexpr std::size_t shortest_game = 5;
    constexpr std::size_t enough_to_tell = 4096;
    for (std::size_t at = 0, length = 0; at < text.size(); at += length + 1) {
        length = line_length(text.substr(at));
        const std::string_view line = trim(text.substr(at, length)).substr(0, enough_to_tell);
        if (line.size() >= shortest_game &&
            (has_board_url(line) || line.find("\"moves\"") != line.npos ||
             line.find("{[HEX]") != line.npos || find_tree(line) != line.npos ||
             parse_list_line(line).kind == ListLine::Kind::moves)) {
            return at;
        }
    }
    return text.npos;
}

void report_stray_games(std::string_view text, TextPosition start, const ReadOptions& options) {
    for (std::size_t at = 0; (at = find_stray_game(text)) != text.npos;) {
        start = advanced(start, text.substr(0, at));
        const std::string_view line = text.substr(at, line_length(text.substr(at)));
        options.warn(checks::unused_text, decode_undeclared(line), start, 0,
                     "this looks like a game in another format than the rest of the file, and was "
                     "not read; put it in a file of its own");
        text.remove_prefix(at + line.size());
    }
}

} // namespace hexarena
