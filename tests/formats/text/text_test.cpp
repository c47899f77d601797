#include <array>
#include <utility>

#include "formats/text/byte_search.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/stream.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

using namespace std::string_literals;

/// By default it reads byte by byte, so that every character and line break is cut in two.
std::vector<std::string> lines_of(std::string_view bytes, std::string_view encoding = "",
                                  std::size_t piece = 1) {
    ByteStream stream([&](std::span<char> space) {
        const std::size_t count = bytes.copy(space.data(), piece);
        bytes.remove_prefix(count);
        return count;
    });
    TextStream text(stream, encoding);
    std::vector<std::string> lines;
    while (const auto line = text.next_line()) {
        EXPECT_EQ(line->number, std::ssize(lines) + 1);
        lines.emplace_back(line->too_long ? "too long" : line->text);
    }
    return lines;
}

TEST(TextStream, TakesEveryLineEnd) {
    EXPECT_THAT(lines_of("a\nb\r\nc\rd\n\re\n\nf"), ElementsAre("a", "b", "c", "d", "e", "", "f"));
}

TEST(TextStream, GivesTheSameLinesHoweverTheBytesArrive) {
    const std::array<std::string, 10> pieces{
        "\n", "\r", "\r\n", "\t", "a", "seven b", "a longer stretch", "ë", "\xeb", "\uFEFF"};
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::string bytes = "plain start";
        while (bytes.size() < 200) {
            bytes += pieces[random.below(pieces.size())];
        }
        EXPECT_EQ(lines_of(bytes, "", bytes.size()), lines_of(bytes));
        EXPECT_EQ(lines_of(bytes, "", 1 + random.below(30)), lines_of(bytes));
    }
}

TEST(TextStream, DecodesByOverrideThenMarkThenContent) {
    EXPECT_THAT(lines_of("\xef\xbb\xbfZo\xc3\xab\n"), ElementsAre("Zoë"));
    EXPECT_THAT(lines_of("\xff\xfeZ\0o\0\xeb\0\r\0\n\0x\0"s), ElementsAre("Zoë", "x"));
    EXPECT_THAT(lines_of("\0Z\0o\0\xeb"s, "UTF-16BE"), ElementsAre("Zoë"));
    EXPECT_THAT(lines_of("a\nZo\xc3\xab\nZo\xeb"), ElementsAre("a", "ZoÃ«", "Zoë"));
    EXPECT_THAT(lines_of("\xe4\xc1", "KOI8-R"), ElementsAre("Да"));
    EXPECT_THAT(lines_of("\x95\x5c\\", "Shift_JIS"), ElementsAre("表\\"));
    EXPECT_THROW(lines_of("a", "klingon"), UsageError);
}

TEST(TextStream, KeepsALastLetterThatIconvHoldsBack) {
    for (const std::size_t length : {1U, 16'383U, 16'384U, 16'385U, 32'768U}) {
        const std::string text(length, 'a');
        EXPECT_EQ(lines_of(text, "CP1258", length), std::vector{text}) << length;
    }
}

TEST(TextStream, KeepsItsCharsetAndSaysWhereBytesDoNotFit) {
    ByteStream bytes("ë" + std::string(TextStream::charset_sample, '\n') + "Zo\xeb");
    TextStream text(bytes);
    std::string last;
    while (const auto line = text.next_line()) {
        last = line->text;
    }
    EXPECT_EQ(last, "Zo\uFFFD");
    EXPECT_EQ(text.charset_doubt().value().position,
              (TextPosition{TextStream::charset_sample + 1, 3}));
}

TEST(TextStream, GoesOnAfterAnEndlessLine) {
    EXPECT_THAT(lines_of(std::string(3 * TextStream::longest_line, 'x') + "\r\nb"),
                ElementsAre("too long", "b"));
}

TEST(ByteStream, KeepsWhatCameBeforeAFailure) {
    bool has_read = false;
    ByteStream stream([&](std::span<char> space) {
        return std::exchange(has_read, true) ? throw Error("gone") : "abc"s.copy(space.data(), 3);
    });
    EXPECT_EQ(stream.peek(10), "abc");
    EXPECT_EQ(stream.failure(), "gone");
}

TEST(TextPosition, CountsCharactersNotBytes) {
    EXPECT_EQ(advanced({}, "a\r\nZoë"), (TextPosition{2, 4}));
}

TEST(Markup, KeepsTextText) {
    EXPECT_EQ(escape_markup("<a b='\"'>&\x01\xff"),
              "&lt;a b=&#39;&quot;&#39;&gt;&amp;\uFFFD\uFFFD");
}

TEST(ByteSearch, FindsTheFirstMatchAtEveryPlaceOfTextsOfEveryLength) {
    for (std::size_t size = 0; size <= 50; ++size) {
        for (std::size_t place = 0; place <= size; ++place) {
            const std::string text =
                std::string(place, 'a') + std::string(size - place, place % 2 == 0 ? '\n' : '\xe9');
            EXPECT_EQ(plain_length(text), place) << size;
        }
    }
}

TEST(Unicode, ReplacesStrayBytes) {
    EXPECT_TRUE(is_valid_utf8("Zoë 围棋"));
    EXPECT_FALSE(is_valid_utf8("Zo\xeb"));
    EXPECT_FALSE(is_valid_utf8("\xed\xa0\x80"));
    EXPECT_EQ(to_valid_utf8("Zo\xeb!"), "Zo\uFFFD!");
}

TEST(Unicode, SpellsOutWhatATerminalWouldObey) {
    EXPECT_EQ(printable("é\x1b[2J\n\xc2\x9b\xff"), "é\\x1b[2J\\x0a\\x9b\\xff");
    EXPECT_EQ(printable("a\u2028b"), "a\\u2028b");
    EXPECT_EQ(printable_lines("a\r\n\tb"), "a\\x0d\n\tb");
}

TEST(Unicode, MeasuresWideAndCombiningCharacters) {
    EXPECT_EQ(display_width("围棋e\u0301"), 5);
}

} // namespace
} // namespace hexarena
