#include <array>

#include <gtest/gtest.h>

#include "lib/ratings/stats/proportion.hpp"

namespace hexarena {
namespace {

TEST(GroupDifference, IsFishersExactTestForOneStratum) {
    // Three or four of four cups are right in 17 of the 70 ways to choose them.
    EXPECT_NEAR(test_group_difference(std::array{Stratum{{3, 4}, {4, 8}}}).p_value, 34.0 / 70,
                1e-12);
    EXPECT_NEAR(test_group_difference(std::array{Stratum{{0, 4}, {4, 8}}}).p_value, 2.0 / 70,
                1e-12);
    EXPECT_EQ(test_group_difference(std::array{Stratum{{5, 9}, {5, 9}}}).p_value, 1);
}

TEST(GroupDifference, AddsUpStrataOfAnySize) {
    const Stratum coin{{1, 1}, {1, 2}};
    const GroupDifference three = test_group_difference(std::array{coin, coin, coin});
    EXPECT_NEAR(three.p_value, 0.25, 1e-12);
    EXPECT_EQ(three.expected, 1.5);
    // The standard deviation is 250.
    const Stratum large{{250'490, 500'000}, {500'000, 1'000'000}};
    EXPECT_NEAR(test_group_difference(std::array{large}).p_value, 0.05, 0.001);
}

} // namespace
} // namespace hexarena
