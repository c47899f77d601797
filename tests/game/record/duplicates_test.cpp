#include <gmock/gmock.h>

#include "lib/game/record/duplicates.hpp"

namespace hexarena {
namespace {

TEST(DuplicateFinder, SaysHowEachGameRelatesToTheFirstOfItsGroup) {
    DuplicateFinder finder;
    auto add = [&, number = 0](const char* first, const char* moves) mutable {
        finder.add(
            {.rules = {.size = {3, 3}}, .players = {{first, "bo"}}, .moves = parse_moves(moves)},
            "games.sgf", ++number);
    };
    add("ada", "a1 b1");
    add("ada", "b2 b1");
    add("ada", "a1 b1");
    add("cy", "a1 b1");
    add("di", "c3 b3");
    using testing::_;
    using testing::FieldsAre;
    EXPECT_THAT(finder.take_groups(),
                testing::ElementsAre(testing::Field(
                    &DuplicateGroup::games, testing::ElementsAre(FieldsAre(_, 1, _, "original"),
                                                                 FieldsAre(_, 3, _, "same record"),
                                                                 FieldsAre(_, 4, _, "same moves"),
                                                                 FieldsAre(_, 5, _, "rotated")))));
}

} // namespace
} // namespace hexarena
