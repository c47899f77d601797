#include <gmock/gmock.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"

namespace hexarena {

using testing::ElementsAre;

TEST(Ascii, Splits) {
    EXPECT_THAT(split_words(" a\tbc\r\n"), ElementsAre("a", "bc"));
    EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
}

TEST(Ascii, ANumberIsTheWholeText) {
    EXPECT_EQ(parse_number<double>("0.5"), 0.5);
    EXPECT_FALSE(parse_number<int>("12a"));
    EXPECT_FALSE(parse_number<int>("99999999999"));
    EXPECT_FALSE(parse_number<int>(""));
}

TEST(NearMiss, SuggestsOnlyWhatIsClose) {
    const std::vector<std::string> keys{"games", "board", "move_timeout", "seed"};
    EXPECT_EQ(suggest_near_miss("gmaes", keys), "; did you mean \"games\"?");
    EXPECT_EQ(suggest_near_miss("boardsize", keys), "; did you mean \"board\"?");
    EXPECT_EQ(suggest_near_miss("Timeout", keys), "; did you mean \"move_timeout\"?");
    EXPECT_EQ(suggest_near_miss("komi", keys), "");
}

} // namespace hexarena
