// Finds the JSON objects in a text. object_reader.cpp interprets each of them.

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "formats/games/json/json_game.hpp"
#include "formats/games/registry.hpp"
#include "formats/games/unsized_games.hpp"
#include "formats/text/byte_search.hpp"
#include "formats/text/position.hpp"
#include "formats/text/unicode.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

/// The length of the object that begins `text`. A truncated object ends with its line.
std::size_t object_length(std::string_view text) {
    // A line with no other brace than at its ends is the object, whole or truncated.
    const std::string_view inside = text.substr(text.empty() ? 0 : 1);
    const std::size_t plain = length_before(inside, [](auto c) {
        return (c == '{') | (c == '}') | (c == '\\') | (c == '\n') | (c == '\r');
    });
    if (inside.substr(plain).starts_with("}\n")) {
        return plain + 2;
    }
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (is_line_break(c) && (in_string || text.substr(at + 1).starts_with('{'))) {
            return at;
        }
        if (in_string && c == '\\' && !text.substr(at + 1).starts_with('\n')) {
            ++at;
        } else if (c == '"') {
            in_string = !in_string;
        } else if (!in_string && c == '{') {
            ++depth;
        } else if (!in_string && c == '}') {
            --depth;
        }
        if (depth == 0) {
            return at + 1;
        }
    }
    return text.size();
}

/// Moves to the next `{`, or to the end. The first part of a game that it passes is an error.
void skip_to_object(TextStream& stream, const ParsedGameVisitor& visit) {
    constexpr std::size_t usual_gap = 4096;
    bool is_reported = false;
    for (bool is_there = false; !is_there;) {
        const std::string_view window = stream.peek(usual_gap);
        const std::size_t brace = window.find('{');
        is_there = brace != window.npos || stream.is_drained();
        const std::string_view gap =
            window.substr(0, is_there ? brace : window.size() - (window.ends_with('\r') ? 1 : 0));
        if (const std::size_t at = std::min({gap.find("\":"), gap.find('}'), find_stray_game(gap)});
            at != gap.npos && !std::exchange(is_reported, true)) {
            const std::size_t line = gap.find_last_of("\r\n", at) + 1;
            const std::string text = to_valid_utf8(gap.substr(line, line_length(gap.substr(line))));
            ParsedGame stray{.text = text,
                             .start = advanced(stream.position(), gap.substr(0, line))};
            stray.findings.add(checks::syntax, 0,
                               R"(this is outside any JSON object; is a "{" missing?)");
            visit(stray);
        }
        stream.skip(gap.size());
    }
}

/// Moves to the next object and returns its bytes, or an empty view at the end.
std::string_view next_object(TextStream& stream, const ParsedGameVisitor& visit) {
    skip_to_object(stream, visit);
    for (std::string_view window = stream.peek(1);; window = stream.peek(2 * window.size())) {
        const std::size_t length = object_length(window);
        if (length < window.size() || length > TextStream::longest_line || stream.is_drained()) {
            return window.substr(0, length);
        }
    }
}

void read_json_objects(TextStream& stream, const ReadOptions& options,
                       const ParsedGameVisitor& visit) {
    ParsedGame game{.findings = Findings(options.strict)};
    const auto reset = [&] {
        game.reset_record();
        game.record.rules.size = options.default_size;
        game.findings.clear();
    };
    for (std::string_view bytes = next_object(stream, visit); !bytes.empty();
         bytes = next_object(stream, visit)) {
        game.text = stream.peek_text(bytes.size());
        game.start = stream.position();
        reset();
        if (!read_plain_json_object(game)) {
            reset();
            read_json_object(game, options);
        }
        game.settle_date(options.date_order, "\"date\"");
        visit(game);
        stream.skip(bytes.size());
    }
}

} // namespace

void read_json_games(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit) {
    read_on_inferred_board(read_json_objects, stream, options, visit);
}

} // namespace hexarena
