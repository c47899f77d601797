#include "formats/games/game_reader.hpp"

#include "formats/games/board_url.hpp"
#include "formats/games/json_game.hpp"
#include "formats/games/move_list.hpp"
#include "formats/games/sgf_reader.hpp"
#include "formats/sgf/lookahead.hpp"
#include "lib/core/ascii.hpp"

namespace hexarena {
namespace {

bool is_results_heading(std::string_view line) {
    const std::string lower = to_lower(line.substr(0, 200));
    const auto holds = [&](std::string_view word) { return lower.find(word) != lower.npos; };
    return (holds("first") && holds("second") && holds("winner") &&
            lower.find_first_of(",;\t") != lower.npos) ||
           lower.starts_with("[white \"") || (holds("res_b") && holds("res_w"));
}

bool begins_json(std::string_view line) {
    return line.starts_with('{') ||
           (line.starts_with('[') && trim(line.substr(1)).starts_with('{'));
}

/// Weighs the lines before any SGF.
TextKind recognise_lines(std::string_view text, bool has_json_moves) {
    int move_lines = 0;
    int other_lines = 0;
    bool has_url = false;
    constexpr int enough = 200;
    while (!text.empty() && move_lines < enough) {
        const std::string_view line = trim(text.substr(0, line_length(text)));
        text.remove_prefix(std::min(line_length(text) + 1, text.size()));
        if (begins_json(line)) {
            return has_json_moves ? TextKind::json : TextKind::other;
        }
        if (is_results_heading(line)) {
            return TextKind::results_only;
        }
        has_url = has_url || find_board_url(line);
        if (is_move_line(line)) {
            ++move_lines;
        } else if (!line.empty() && !line.starts_with('#')) {
            ++other_lines;
        }
    }
    // A title or a signature may stand around a list, but prose that mentions a cell is no list.
    const bool is_list = move_lines > 0 && other_lines <= 2 * move_lines + 3;
    return has_url || is_list ? TextKind::lines : TextKind::other;
}

} // namespace

TextKind recognise(TextStream& stream) {
    constexpr std::size_t usual_reach = std::size_t{1} << 15;
    constexpr std::size_t longest_reach = std::size_t{1} << 20;
    if (stream.peek(report_signature.size()).starts_with(report_signature)) {
        return TextKind::other;
    }
    for (const std::size_t reach : {usual_reach, longest_reach}) {
        const std::string_view head = stream.peek(reach).substr(0, reach);
        const std::size_t tree = find_tree(head);
        const std::string_view before = head.substr(0, tree);
        if (before.find('\0') != before.npos) {
            break;
        }
        const TextKind kind = recognise_lines(before, head.find("\"moves\"") != head.npos);
        if (tree != head.npos && kind != TextKind::json) {
            return TextKind::sgf;
        }
        if (kind != TextKind::other || head.size() < reach) {
            return kind;
        }
    }
    return TextKind::other;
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
