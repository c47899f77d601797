#include <gtest/gtest.h>

#include "formats/text/unicode.hpp"

namespace hexarena {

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

} // namespace hexarena
