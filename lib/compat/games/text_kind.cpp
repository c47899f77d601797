#include "lib/compat/games/text_kind.hpp"

#include "formats/games/json/json_game.hpp"
#include "formats/games/move_lists/move_list.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/sgf/reader.hpp"

namespace hexarena {

TextKind recognise(TextStream& stream) {
    const GameFormat* format = recognise_format(stream);
    if (format == nullptr) {
        return TextKind::other;
    }
    if (format->read_games == nullptr) {
        return TextKind::results_only;
    }
    return format == &sgf_format         ? TextKind::sgf
           : format == &jsonl_format     ? TextKind::json
           : format == &move_list_format ? TextKind::lines
                                         : TextKind::other;
}

void read_games(TextStream& stream, TextKind kind, const ReadOptions& options,
                const ParsedGameVisitor& visit) {
    if (kind == TextKind::sgf) {
        read_sgf_games(stream, options, visit);
    } else if (kind == TextKind::json) {
        read_json_games(stream, options, visit);
    } else if (kind == TextKind::lines) {
        read_game_lines(stream, options, visit);
    }
}

} // namespace hexarena
