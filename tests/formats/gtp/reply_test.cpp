#include <gtest/gtest.h>

#include "formats/gtp/reply.hpp"

namespace hexarena::gtp {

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

} // namespace hexarena::gtp
