#include <fcntl.h>
#include <sstream>
#include <string_view>

#include <gmock/gmock.h>

#include "lib/base/os/descriptor.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/hex-tourney/human_player.hpp"

namespace hexarena {
namespace {

/// What a person chooses after Black's a1 on 3x3, having typed `input`.
Choice answer_to_a1(std::string_view input, std::ostream& screen, bool is_typed = false) {
    const test::Sandbox folder;
    const Descriptor keys(::open(folder.write("keys", input).c_str(), O_RDONLY | O_CLOEXEC));
    const Cancellation cancellation;
    const Game game({.size = {3, 3}}, parse_moves("a1"));
    return HumanPlayer({keys.get(), screen, false, is_typed}, cancellation)
        .choose({game, Clock(TimeControl()), forever});
}

TEST(HumanPlayer, ExplainsAWrongMoveAndAsksAgain) {
    std::ostringstream screen;
    EXPECT_EQ(answer_to_a1("what\na1\nb2\n", screen).move, Move::stone({1, 1}));
    EXPECT_THAT(screen.str(), testing::HasSubstr("A cell is a letter and a number"));
    EXPECT_THAT(screen.str(), testing::HasSubstr("a1 is already occupied."));
}

TEST(HumanPlayer, ATypedMoveCountsOnlyOnceItIsConfirmed) {
    std::ostringstream screen;
    for (const char* keys :
         {"b2\n\n", "c3\nb2\n\n", "c3\nundo\n\nB2\ny\n", "resign\nb2\n\n", "c3\na1\n\nb2\n\n"}) {
        EXPECT_EQ(answer_to_a1(keys, screen, true).move, Move::stone({1, 1})) << keys;
    }
    EXPECT_FALSE(answer_to_a1("resign\n\n", screen, true).move);
    EXPECT_THROW(answer_to_a1("b2\n", screen, true), Error);
}

TEST(HumanPlayer, TheEndOfTheInputIsAnErrorAndNotAResignation) {
    std::ostringstream screen;
    EXPECT_FALSE(answer_to_a1("resign\n", screen).move);
    EXPECT_THAT([&] { answer_to_a1("", screen); },
                testing::ThrowsMessage<Error>(testing::StrEq("the input has ended")));
}

} // namespace
} // namespace hexarena
