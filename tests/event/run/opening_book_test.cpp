#include <set>

#include "lib/event/run/run_start.hpp"
#include "tests/event/config/config_with.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

std::vector<std::string> openings_from(const std::string& file,
                                       const std::string& settings = R"("board": 5)") {
    const test::Sandbox box;
    const TournamentConfig config =
        config_with(settings + R"(, "openings": ")" + box.write("book", file).string() + '"');
    const OpeningBook book = load_openings(config.openings, config.rules.rules, 1);
    std::vector<std::string> lines(book.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        lines[i] = to_string(book.at(i));
    }
    return lines;
}

} // namespace

TEST(Openings, TheDefaultIsEveryFirstMoveInAnOrderThatTheSeedFixes) {
    const Rules rules{.size = {3, 2}};
    const auto order = [&](std::uint64_t seed) {
        const OpeningBook book({}, rules, seed);
        std::vector<Move> moves(book.size());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            moves[i] = book.at(i).at(0);
        }
        return moves;
    };
    EXPECT_THAT(order(1), testing::UnorderedElementsAreArray(parse_moves("a1 b1 c1 a2 b2 c2")));
    EXPECT_NE(order(1), order(2));
    // Stored tournaments resume by this order, so it may never change.
    EXPECT_EQ(to_string(order(1)), "c2 b1 a2 a1 c1 b2");
}

TEST(Openings, SpreadOnesOfAPairingAreLegalAndDifferentOnEveryBoard) {
    for (const auto& [rules, count] : {std::pair{Rules{.size = {3, 3}}, 9 + 4 * 8 * 7},
                                       {Rules{.size = {7, 4}}, 3000},
                                       {Rules{}, 3000},
                                       {Rules{.size = {63, 63}}, 4500},
                                       {Rules{.variant = {.stones = 2}}, 500},
                                       {Rules{.size = {2, 2}}, 4}}) {
        const OpeningBook book({}, rules, 1);
        std::set<std::vector<Move>> lines;
        for (int index = 0; index < count; ++index) {
            const std::vector<Move> line = book.spread_at(5, 2, index);
            ASSERT_FALSE(Game(rules, line).is_over());
            ASSERT_EQ(line.size() == 1, index < rules.size.columns * rules.size.rows);
            ASSERT_TRUE(lines.insert(line).second) << to_string(line);
        }
    }
}

TEST(Openings, ComeFromLinesOrFromTheStartsOfGames) {
    EXPECT_THAT(openings_from("# mine\r\nA1\r\n\r\n1. b2 2. swap\r\n"),
                ElementsAre("a1", "b2 swap"));
    const std::string games =
        "(;GM[11]SZ[5]RE[B+R];B[a1];W[b2];B[c3])(;GM[11]SZ[5]RE[B+R];B[a1];W[d2];B[c3])"
        "(;GM[11]SZ[7]RE[B+R];B[g7])";
    EXPECT_THAT(openings_from(games), ElementsAre("a1"));
    EXPECT_THAT(openings_from(games, R"("board": 5, "opening_moves": 2)"),
                ElementsAre("a1 b2", "a1 d2"));
}

TEST(Openings, OneThatCannotBePlayedIsRefused) {
    const auto refused_with = [](const char* words) {
        return ThrowsMessage<UsageError>(HasSubstr(words));
    };
    EXPECT_THAT([] { openings_from("a1\nf6\n"); }, refused_with("book:2:"));
    EXPECT_THAT([] { openings_from("a1\nb2 swap\n", R"("board": 5, "swap": false)"); },
                refused_with("opening 2"));
    EXPECT_THAT([] { openings_from("a1\n7x7 b2\n"); }, refused_with("7x7"));

    EXPECT_THROW(openings_from(""), UsageError);
}

} // namespace hexarena
