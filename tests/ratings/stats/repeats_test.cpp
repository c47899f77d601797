#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/sprt.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Takes games with the same players and seats, each written as one letter for its opening and one
/// for its moves.
std::string copies_among(const std::vector<std::string>& spelt) {
    std::vector<TracedGame> games;
    games.reserve(spelt.size());
    for (const std::string& game : spelt) {
        games.push_back(
            {0, 1, {static_cast<std::uint32_t>(game[0]), static_cast<std::uint32_t>(game[1])}});
    }
    std::string marks;
    for (const bool is_copy : find_copies(games)) {
        marks += is_copy ? 'c' : '.';
    }
    return marks;
}

} // namespace

TEST(Copies, AreTheGamesOfAStartThatNeverGaveAnother) {
    EXPECT_EQ(copies_among({"ax", "ax", "ax", "by"}), ".cc.");
    EXPECT_EQ(copies_among({"ax", "ax", "ax", "ay"}), "....");
    EXPECT_EQ(copies_among({"ax", "ax", "bx", "by"}), ".c..");
}

TEST(Copies, AreChanceBetweenPlayersWhoMostlyVaryUnlessThereAreMany) {
    EXPECT_EQ(copies_among({"bx", "by", "cx", "cy", "ax", "ax"}), "......");
    std::vector<std::string> games{"bx", "by", "cx", "cy"};
    games.resize(4 + StartGroups::too_many_for_chance, "ax");
    EXPECT_EQ(copies_among(games), ".....ccccccc");
}

TEST(SequentialTest, CountsAfterEachPairWhatACountFromScratchWould) {
    Random random(1);
    for (int run = 0; run < 300; ++run) {
        SequentialTest test({});
        std::vector<TracedGame> pairs;
        const double variety = random.unit() / 2;
        for (int count = 0; count < 60; ++count) {
            const auto start = static_cast<std::uint32_t>(random.below(1 + run % 7));
            const auto course =
                static_cast<std::uint32_t>(1 + (random.unit() < variety ? random.below(9) : start));
            test.add({course % 3, {start, course}, {start, course}});
            pairs.push_back({0, 1, {start, course}});
            const std::vector<bool> is_copy = find_copies(pairs);
            PairCounts expected;
            for (std::size_t index = 0; index < pairs.size(); ++index) {
                if (!is_copy[index]) {
                    expected.add(static_cast<int>(pairs[index].trace.course % 3));
                }
            }
            ASSERT_EQ(test.all(), expected) << run << ' ' << count;
        }
    }
}

TEST(SequentialTest, GivesUpOnlyOnceTheWholeBookHasRepeated) {
    SequentialTest test({});
    int pairs = 0;
    for (; test.dead_end() == SprtDeadEnd::none && pairs < 1000; ++pairs) {
        const GameTrace trace{static_cast<std::uint32_t>(pairs % 40), 1};
        test.add({pairs % 2 == 0 ? 0 : 2, trace, trace});
    }
    EXPECT_EQ(pairs, 80);
    EXPECT_EQ(test.counted().total(), 40);
}

} // namespace hexarena
