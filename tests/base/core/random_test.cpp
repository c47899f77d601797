#include <gmock/gmock.h>

#include "lib/base/core/random.hpp"

namespace hexarena {

TEST(Random, GivesSplitMix64) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
    EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, ShufflesEvenly) {
    Random random(1);
    std::map<std::vector<int>, int> counts;
    for (int trial = 0; trial < 6000; ++trial) {
        std::vector<int> items{1, 2, 3};
        random.shuffle(items);
        ++counts[items];
    }
    ASSERT_EQ(counts.size(), 6U);
    for (const auto& [order, count] : counts) {
        EXPECT_NEAR(count, 1000, 120);
    }
}

TEST(Random, DerivedSeedsDependOnEveryPartAndItsOrder) {
    EXPECT_NE(derive_seed(derive_seed(1, "ab"), "c"), derive_seed(derive_seed(1, "a"), "bc"));
    EXPECT_NE(derive_seed(1, 2), derive_seed(2, 1));
}

} // namespace hexarena
