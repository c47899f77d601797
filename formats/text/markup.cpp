#include "formats/text/markup.hpp"

#include "formats/text/unicode.hpp"

namespace hexarena {

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : to_valid_utf8(text)) {
        if (c == '&') {
            escaped += "&amp;";
        } else if (c == '<') {
            escaped += "&lt;";
        } else if (c == '>') {
            escaped += "&gt;";
        } else if (c == '"') {
            escaped += "&quot;";
        } else if (c == '\'') {
            escaped += "&#39;";
        } else if (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r') {
            escaped += "\uFFFD";
        } else if (escaped += c;
                   escaped.ends_with("\xef\xbf\xbe") || escaped.ends_with("\xef\xbf\xbf")) {
            // XML forbids U+FFFE and U+FFFF, which differ from U+FFFD only in their last byte.
            escaped.back() = '\xbd';
        }
    }
    return escaped;
}

} // namespace hexarena
