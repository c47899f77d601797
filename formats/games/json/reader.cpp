// Finds the JSON objects in a text. object_reader.cpp interprets each of them.

#include <string>
#include <string_view>

#include "formats/games/json/json_game.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/position.hpp"

namespace hexarena {
namespace {

/// The length of the object that begins `text`. A truncated object ends with its line.
std::size_t object_length(std::string_view text) {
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

/// Moves to the next `{`, and returns the object's bytes. Returns an empty view at the end.
std::string_view next_object(TextStream& stream) {
    std::string_view window = stream.peek(2);
    while (window.find('{') == window.npos) {
        if (stream.is_drained()) {
            return {};
        }
        stream.skip(window.size() - (window.ends_with('\r') ? 1 : 0));
        window = stream.peek(2);
    }
    stream.skip(window.find('{'));
    for (window = stream.peek(1);; window = stream.peek(2 * window.size())) {
        const std::size_t length = object_length(window);
        if (length < window.size() || length > TextStream::longest_line || stream.is_drained()) {
            return window.substr(0, length);
        }
    }
}

} // namespace

void read_json_games(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit) {
    ParsedGame game{.findings = Findings(options.strict)};
    for (std::string_view bytes = next_object(stream); !bytes.empty();
         bytes = next_object(stream)) {
        const std::string text = decode_undeclared(bytes);
        game.reset_record();
        game.record.rules.size = options.default_size;
        game.findings.clear();
        game.text = text;
        game.start = stream.position();
        read_json_object(game);
        visit(game);
        stream.skip(bytes.size());
    }
}

} // namespace hexarena
