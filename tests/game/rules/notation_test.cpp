#include <gmock/gmock.h>

#include "lib/base/core/error.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {

TEST(Notation, ColumnsIncludeIAndGoOnAfterZ) {
    EXPECT_EQ(to_string(Cell{8, 0}), "i1");
    EXPECT_EQ(to_string(Cell{26, 9}), "aa10");
    EXPECT_EQ(to_string(Cell{62, 62}), "bk63");
    EXPECT_EQ(parse_cell("BK63"), (Cell{62, 62}));
}

TEST(Notation, RefusesWhatIsNoCell) {
    for (const char* text : {"", "a", "1", "1a", "a-1", "a+1", "a1 ", "abc1", "a99999999999"}) {
        EXPECT_FALSE(parse_cell(text)) << text;
    }
}

TEST(Notation, BoardSizes) {
    EXPECT_EQ(parse_board_size("7"), (BoardSize{7, 7}));
    EXPECT_EQ(parse_board_size("63x1"), (BoardSize{63, 1}));
    for (const char* text : {"0", "64", "7x", "x7", "-3", "7x7x7"}) {
        EXPECT_FALSE(parse_board_size(text)) << text;
    }
}

TEST(Notation, MoveLists) {
    EXPECT_EQ(to_string(parse_moves(" C2  Swap pass")), "c2 swap pass");
    EXPECT_THROW(parse_moves("c2 resign"), Error);
}

TEST(Notation, Variants) {
    const Variant all{.beck = true, .free_sides = true, .stones = 40};
    EXPECT_EQ(to_string(all), "beck free-sides stones=40");
    EXPECT_EQ(parse_variant("Stones=40 BECK free-sides"), all);
    EXPECT_EQ(parse_variant(""), Variant{});
    EXPECT_FALSE(parse_variant("stones=0"));
    EXPECT_FALSE(parse_variant("japanese"));
}

} // namespace hexarena
