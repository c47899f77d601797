#include "formats/gtp/command.hpp"
#include "formats/gtp/reply.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::gtp {
namespace {

TEST(CommandReader, WaitsForTheLineEndAndDropsComments) {
    CommandReader reader;
    reader.feed("# hello\n\n7 play\tb ");
    EXPECT_EQ(reader.next(), std::nullopt);
    reader.feed("c2 # good\r\nquit\n");
    EXPECT_EQ(reader.next(), (Command{"7", "play", {"b", "c2"}}));
    EXPECT_EQ(reader.next(), (Command{"", "quit", {}}));
    EXPECT_EQ(reader.next(), std::nullopt);
}

TEST(AppendReply, RepeatsTheIdAndKeepsEmptyLinesOutOfTheText) {
    std::string output;
    append_reply(output, {.id = "7"}, true, "a\n\nb\n");
    append_reply(output, {}, false, "illegal move");
    EXPECT_EQ(output, "=7 a\nb\n\n? illegal move\n\n");
}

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
        EXPECT_THAT(commands_in(bytes, piece), ElementsAre(Command{"12", "play", {"B", "c2"}},
                                                           Command{"", "name"}, Command{"7"}));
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

TEST(ReplyReader, GivesTheSameRepliesHoweverTheBytesArrive) {
    using enum Reply::Kind;
    const std::string_view bytes =
        "=\n\n\n\n=12 a1\r\n\r\n? no # such\n\nhello\n= x\n y\xff\n \t \n= half\n";
    const std::vector<Reply> expected{{success, ""},
                                      {success, "a1"},
                                      {failure, "no # such"},
                                      {garbage, "hello"},
                                      {success, "x\n y\uFFFD"}};
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
        ReplyReader reader;
        std::vector<Reply> replies;
        for (std::size_t at = 0; at < bytes.size(); at += piece) {
            reader.feed(bytes.substr(at, piece));
            while (const auto reply = reader.next()) {
                replies.push_back(*reply);
            }
        }
        EXPECT_EQ(replies, expected) << piece;
        EXPECT_EQ(reader.pending(), "= half\n");
    }
}

TEST(ReplyReader, TellsBannersFromReplies) {
    for (const std::string line :
         {"=====", "== Engine ==", "= Engine =", "=> ready", "=-=-=", "???"}) {
        ReplyReader reader;
        reader.feed(line + "\n=a1\n\n");
        EXPECT_EQ(reader.next_garbage(), (Reply{Reply::Kind::garbage, line}));
        EXPECT_EQ(reader.next_garbage(), std::nullopt);
        EXPECT_EQ(reader.next(), (Reply{Reply::Kind::success, "a1"}));
    }
}

} // namespace
} // namespace hexarena::gtp
