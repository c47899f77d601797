#include <gmock/gmock.h>

#include "formats/gtp/command.hpp"

namespace hexarena::gtp {
namespace {

std::vector<Command> commands_in(std::string_view bytes, std::size_t piece) {
    CommandReader reader;
    std::vector<Command> commands;
    for (std::size_t start = 0; start < bytes.size(); start += piece) {
        reader.feed(bytes.substr(start, piece));
        while (const auto command = reader.next()) {
            commands.push_back(*command);
        }
    }
    return commands;
}

TEST(CommandReader, ReadsTheSameInAnyPieces) {
    const std::string_view bytes =
        "# interrupt\n\n 12\tplay  B\x01 c2 # why\r\n \r\nname\n7\nunfin";
    for (const std::size_t piece : {1, 2, 7, 100}) {
        EXPECT_THAT(commands_in(bytes, piece),
                    testing::ElementsAre(Command{"12", "play", {"B", "c2"}}, Command{"", "name"},
                                         Command{"7"}));
    }
}

TEST(CommandReader, CutsOffAnEndlessLine) {
    const auto commands = commands_in(std::string(100'000, 'x') + "\nname\n", 999);
    ASSERT_EQ(commands.size(), 2);
    EXPECT_EQ(commands[0].name.size(), CommandReader::longest_line);
    EXPECT_EQ(commands[1].name, "name");
}

TEST(AppendReply, NeverEndsAReplyEarly) {
    std::string output;
    append_reply(output, {"3"}, true, "a\n\n\nb\n");
    append_reply(output, {}, false, "no");
    append_reply(output, {}, true, "");
    EXPECT_EQ(output, "=3 a\nb\n\n? no\n\n= \n\n");
}

} // namespace
} // namespace hexarena::gtp
