#include <cmath>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {

TEST(JsonValues, InvalidTextIsReplacedInsteadOfThrowing) {
    EXPECT_EQ(json_text(nlohmann::json("a\xff")), "\"a\uFFFD\"");
}

TEST(JsonValues, AnIntegerMustBeWholeAndInRange) {
    EXPECT_EQ(json_integer<int>(nlohmann::json(-7)), -7);
    for (const char* bad : {"2147483648", "-2147483649", "1.5", "\"1\"", "null"}) {
        EXPECT_THROW(json_integer<int>(nlohmann::json::parse(bad)), std::out_of_range) << bad;
    }
}

TEST(JsonValues, ANumberIsRoundedAndAWholeOneHasNoPoint) {
    EXPECT_EQ(json_text(json_number(36.649, 1)), "36.6");
    EXPECT_EQ(json_text(json_number(1.96, 1)), "2");
    EXPECT_EQ(json_text(json_number(-0.01, 1)), "0");
    EXPECT_EQ(json_text(json_number(NAN, 1)), "null");
}

} // namespace hexarena
