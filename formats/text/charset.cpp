#include "formats/text/charset.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <iconv.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view replacement_character = "\uFFFD";

/// The greatest number of UTF-8 bytes that one byte of any charset decodes to.
constexpr std::size_t greatest_growth = 4;

std::string iconv_name(std::string_view charset) {
    // iconv's own Shift_JIS would also turn every backslash into a yen sign.
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> aliases{
        {{"shiftjis", "CP932"},
         {"sjis", "CP932"},
         {"xsjis", "CP932"},
         {"gb2312", "GB18030"},
         {"gbk", "GB18030"},
         {"euckr", "CP949"},
         {"ksc56011987", "CP949"},
         {"latin1", "ISO-8859-1"},
         {"utf8", "UTF-8"},
         {"utf8sig", "UTF-8"},
         {"ansi", "CP1252"}}};
    std::string key = to_lower(charset);
    std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
    for (const auto& [name, superset] : aliases) {
        if (key == name) {
            return std::string(superset);
        }
    }
    return std::string(charset);
}

} // namespace

Decoder::Decoder(void* converter) : converter_(converter, iconv_close) {}

std::optional<Decoder> Decoder::open(std::string_view charset) {
    const std::string name = iconv_name(trim(charset));
    // iconv takes an empty name as the locale's charset, and what follows a slash as options.
    if (std::ranges::none_of(name, is_letter) || name.find('/') != name.npos) {
        return std::nullopt;
    }
    iconv_t converter = iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    return Decoder(converter);
}

std::size_t Decoder::decode(std::string_view bytes, bool last, std::string& text) {
    // iconv may have held back a character from the last call.
    return convert(bytes, last, (bytes.size() + 1) * greatest_growth, text);
}

std::string Decoder::decode(std::string_view bytes) {
    reset();
    std::string text;
    decode(bytes, true, text);
    return text;
}

std::size_t Decoder::source_length(std::string_view bytes, std::size_t text_length) {
    reset();
    std::string text;
    return convert(bytes, true, text_length, text);
}

void Decoder::reset() {
    iconv(converter_.get(), nullptr, nullptr, nullptr, nullptr);
}

std::size_t Decoder::convert(std::string_view bytes, bool last, std::size_t room,
                             std::string& text) {
    text.resize(text.size() + room);
    char* out = text.data() + text.size() - room;
    char* in = const_cast<char*>(bytes.data());
    std::size_t left = bytes.size();
    while (left > 0 && iconv(converter_.get(), &in, &left, &out, &room) == std::size_t(-1)) {
        if (errno == E2BIG || (errno == EINVAL && !last) || room < replacement_character.size()) {
            break;
        }
        out = std::ranges::copy(replacement_character, out).out;
        room -= replacement_character.size();
        ++in;
        --left;
        has_replaced_ = true;
    }
    if (last) {
        // Some charsets hold back each letter, in case an accent follows it.
        iconv(converter_.get(), nullptr, nullptr, &out, &room);
    }
    text.resize(text.size() - room);
    return bytes.size() - left;
}

void require_known_charset(std::string_view charset) {
    if (!charset.empty() && !Decoder::open(charset)) {
        throw UsageError(fmt::format("unknown encoding \"{}\"; `iconv -l` lists them", charset));
    }
}

CharsetSignature charset_signature(std::string_view first_bytes) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> marks{
        {{"\xef\xbb\xbf", "UTF-8"},
         {"\xff\xfe\0\0"sv, "UTF-32LE"},
         {"\0\0\xfe\xff"sv, "UTF-32BE"},
         {"\xff\xfe", "UTF-16LE"},
         {"\xfe\xff", "UTF-16BE"}}};
    for (const auto& [mark, charset] : marks) {
        if (first_bytes.starts_with(mark)) {
            return {charset, mark.size()};
        }
    }
    return {};
}

} // namespace hexarena
