#include <algorithm>
#include <array>

#include <gmock/gmock.h>

#include "lib/ratings/stats/connectivity.hpp"

namespace hexarena {

using testing::ElementsAre;

TEST(Connectivity, FindsGroupsStronglyConnectedComponentsAndBounds) {
    // Players 0, 1 and 2 beat each other in a cycle, 3 only wins, 4 only loses and 5 never plays.
    const Tally tally{6, {{0, 1, 1, 1}, {1, 2, 1, 1}, {2, 0, 1, 1}, {3, 0, 1, 1}, {4, 2, 1, 0}}};
    const Connectivity found = find_connectivity(tally);
    using enum Bound;
    EXPECT_THAT(found.group, ElementsAre(0, 0, 0, 0, 0, 1));
    EXPECT_THAT(found.component, ElementsAre(0, 0, 0, 3, 4, 5));
    EXPECT_THAT(found.bound, ElementsAre(none, none, none, at_least, at_most, none));
    EXPECT_THAT(find_connectivity(tally, std::array{3, 4}).component,
                ElementsAre(0, 0, 0, 0, 0, 5));
}

TEST(Connectivity, ALongCycleOfWinsDoesNotOverflowTheStack) {
    Tally tally{1'000'000};
    for (int player = 0; player < tally.players; ++player) {
        tally.add_game(player, (player + 1) % tally.players, 1);
    }
    const Connectivity found = find_connectivity(tally);
    EXPECT_EQ(found.groups, 1);
    EXPECT_EQ(std::ranges::count(found.component, 0), tally.players);
}

} // namespace hexarena
