#include "formats/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <fmt/format.h>
#include <utf8proc.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr utf8proc_int32_t invalid_byte = -1;

/// Calls `visit(code point, its bytes)` for each character, with `invalid_byte` for invalid input.
template <typename Visitor>
void for_each_character(std::string_view bytes, Visitor visit) {
    while (!bytes.empty()) {
        utf8proc_int32_t code = static_cast<unsigned char>(bytes.front());
        utf8proc_ssize_t length = 1;
        if (code >= 0x80) {
            length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                      std::ssize(bytes), &code);
        }
        if (length < 1) {
            code = invalid_byte;
            length = 1;
        }
        visit(code, bytes.substr(0, length));
        bytes.remove_prefix(length);
    }
}

std::string escape_controls(std::string_view bytes, std::string_view kept) {
    std::string text;
    for_each_character(bytes, [&](utf8proc_int32_t code, std::string_view character) {
        const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
        const bool layout =
            (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        if (layout) {
            text += fmt::format("\\u{:04x}", code);
        } else if (control && kept.find(character) == kept.npos) {
            text += fmt::format("\\x{:02x}", static_cast<unsigned char>(character.back()));
        } else {
            text += character;
        }
    });
    return text;
}

std::string mapped_by_utf8proc(std::string_view text, int options) {
    utf8proc_uint8_t* bytes = nullptr;
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): it is a set of flags
    const auto flags = static_cast<utf8proc_option_t>(options);
    const utf8proc_ssize_t length = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes, flags);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

} // namespace

std::size_t start_of_character(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    while (offset > 0 && offset < text.size() && is_continuation_byte(text[offset])) {
        --offset;
    }
    return offset;
}

bool is_ascii(std::string_view bytes) {
    std::uint64_t seen = 0;
    for (; bytes.size() >= sizeof seen; bytes.remove_prefix(sizeof seen)) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), sizeof word);
        seen |= word;
    }
    for (const char byte : bytes) {
        seen |= static_cast<unsigned char>(byte);
    }
    return (seen & 0x8080808080808080) == 0;
}

bool is_valid_utf8(std::string_view bytes) {
    if (is_ascii(bytes)) {
        return true;
    }
    bool valid = true;
    for_each_character(
        bytes, [&](utf8proc_int32_t code, std::string_view) { valid &= code != invalid_byte; });
    return valid;
}

std::string to_valid_utf8(std::string_view bytes) {
    std::string text;
    for_each_character(bytes, [&](utf8proc_int32_t code, std::string_view character) {
        text += code == invalid_byte ? "\uFFFD" : character;
    });
    return text;
}

std::string printable(std::string_view bytes) {
    return escape_controls(bytes, "");
}

std::string printable_lines(std::string_view bytes) {
    return escape_controls(bytes, "\n\t");
}

int display_width(std::string_view text) {
    int width = 0;
    for_each_character(text, [&](utf8proc_int32_t code, std::string_view) {
        width += code == invalid_byte ? 1 : utf8proc_charwidth(code);
    });
    return width;
}

std::string composed(std::string_view text) {
    return mapped_by_utf8proc(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string normal_name(std::string_view name) {
    if (is_ascii(name)) {
        return std::string(trim(name));
    }
    // The soft hyphen, the zero-width space, direction marks, the word joiner, the byte-order mark.
    constexpr std::array invisible{0xad, 0x200b, 0x200e, 0x200f, 0x2060, 0xfeff};
    std::string plain;
    for_each_character(name, [&](utf8proc_int32_t code, std::string_view character) {
        if (std::ranges::find(invisible, code) == invisible.end()) {
            plain += utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? " " : character;
        }
    });
    return composed(trim(plain));
}

std::string folded(std::string_view text) {
    std::string key =
        is_ascii(text)
            ? to_lower(text)
            : mapped_by_utf8proc(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                           UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    std::ranges::replace_if(key, is_space, ' ');
    const auto are_blanks = [](char one, char next) { return one == ' ' && next == ' '; };
    key.erase(std::ranges::unique(key, are_blanks).begin(), key.end());
    return std::string(trim(key));
}

std::string without_accents(std::string_view text) {
    return mapped_by_utf8proc(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK);
}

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
