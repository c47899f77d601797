#include "lib/base/messages/diagnostic.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"

namespace hexarena {

void Diagnostic::quote(std::string_view text, std::size_t offset) {
    constexpr std::size_t reach = 36;
    offset = std::min(offset, text.size());
    std::size_t begin = start_of_character(text, offset - std::min(offset, reach));
    const std::size_t last_break = text.substr(begin, offset - begin).find_last_of("\r\n");
    if (last_break != text.npos) {
        begin += last_break + 1;
    }
    const std::string_view rest =
        text.substr(begin, start_of_character(text, begin + 2 * reach) - begin);
    excerpt = rest.substr(0, line_length(rest));
    caret = offset - begin;
}

std::string to_string(const Diagnostic& diagnostic, bool colour) {
    std::string label = fmt::format("{}:", name_of(diagnostic.severity));
    if (colour) {
        label = fmt::format("\x1b[1;{}m{}\x1b[0m", diagnostic.severity == Severity::error ? 31 : 33,
                            label);
    }
    if (diagnostic.game > 0) {
        label += fmt::format(" game {}{}", diagnostic.game, diagnostic.move > 0 ? ',' : ':');
    }
    if (diagnostic.move > 0) {
        label += fmt::format(" move {}:", diagnostic.move);
    }
    const bool has_place = !diagnostic.file.empty() || diagnostic.position != TextPosition{};
    const std::string place =
        has_place ? fmt::format("{}:{}:{}: ", printable(diagnostic.file), diagnostic.position.line,
                                diagnostic.position.column)
                  : "";
    return fmt::format("{}{} {} [{}]", place, label, printable(diagnostic.message),
                       diagnostic.code);
}

} // namespace hexarena
