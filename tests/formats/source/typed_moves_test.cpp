#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include "formats/source/typed_moves.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

/// The moves after appending `text` to an empty record, or the message that refuses them.
std::string typed(const Rules& rules, std::string_view text) {
    GameRecord record{.rules = rules};
    try {
        append_typed_moves(record, text);
    } catch (const UsageError& error) {
        return error.what();
    }
    return to_string(record.moves);
}

TEST(TypedMoves, TakesSpacesCommasAndALegalSwap) {
    EXPECT_EQ(typed({}, "c2,swap f6"), "c2 swap f6");
}

TEST(TypedMoves, RefusesASwapThatTheRulesForbid) {
    const std::string refusal = "--moves: move 2, swap, is not allowed by these rules";
    EXPECT_EQ(typed({.swap = false}, "c2 swap"), refusal);
    EXPECT_EQ(typed({.variant = {.beck = true}}, "c2 swap"), refusal);
}

TEST(TypedMoves, RefusesASwapThatDoesNotFollowTheFirstStone) {
    EXPECT_EQ(typed({}, "swap"),
              "--moves: move 1, swap, is allowed only as the reply to the first stone");
}

TEST(TypedMoves, RefusesAMoveAfterTheStonesHaveRunOut) {
    const Rules one_stone_each{.variant = {.stones = 1}};
    EXPECT_EQ(typed(one_stone_each, "a1 b2"), "a1 b2");
    EXPECT_EQ(typed(one_stone_each, "a1 b2 c3"),
              "--moves: move 3, c3, comes after the end of the game");
}

} // namespace
} // namespace hexarena
