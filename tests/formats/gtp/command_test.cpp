
#include <gtest/gtest.h>

#include "formats/gtp/command.hpp"

namespace hexarena {
namespace {

TEST(CommandReader, WaitsForTheLineEndAndDropsComments) {
    gtp::CommandReader reader;
    reader.feed("# hello\n\n7 play\tb ");
    EXPECT_EQ(reader.next(), std::nullopt);
    reader.feed("c2 # good\r\nquit\n");
    EXPECT_EQ(reader.next(), (gtp::Command{"7", "play", {"b", "c2"}}));
    EXPECT_EQ(reader.next(), (gtp::Command{"", "quit", {}}));
    EXPECT_EQ(reader.next(), std::nullopt);
}

TEST(AppendReply, RepeatsTheIdAndKeepsEmptyLinesOutOfTheText) {
    std::string output;
    gtp::append_reply(output, {.id = "7"}, true, "a\n\nb\n");
    gtp::append_reply(output, {}, false, "illegal move");
    EXPECT_EQ(output, "=7 a\nb\n\n? illegal move\n\n");
}

} // namespace
} // namespace hexarena
