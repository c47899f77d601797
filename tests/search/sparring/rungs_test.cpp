// Golden games. Published ratings rest on the rungs' exact moves, so a failure here is never mended
// by new values, unless `scale_version` is raised and the scale is measured again.

#include "lib/search/rungs.hpp"
#include "lib/search/sparring/gtp_engine.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

std::string self_play(int rung, const Rules& rules, Random& random) {
    Game game(rules);
    while (!game.is_over()) {
        game.play(rung_move(rung, game, random));
    }
    return to_string(game.moves());
}

/// The replies of `hex-engine --rung` to these lines.
std::string replies_of_rung(int rung, std::uint64_t seed, const std::string& lines) {
    GtpEngine engine({.strength = {.rung = rung}, .seed = seed});
    gtp::CommandReader reader;
    reader.feed(lines);
    std::string replies;
    while (const auto command = reader.next()) {
        engine.answer(*command, replies);
    }
    return replies;
}

std::string turns(int count) {
    std::string lines;
    for (int turn = 0; turn < count; ++turn) {
        lines += turn % 2 == 0 ? "genmove b\n" : "genmove w\n";
    }
    return lines;
}

TEST(Rungs, PlayTheseGames) {
    Random random(11);
    EXPECT_EQ(
        self_play(11, {.size = {11, 11}, .swap = true}, random),
        "a3 b10 d9 j2 h3 h2 i2 h4 i3 i4 f5 g4 j3 j4 f4 g3 f3 e7 g6 f2 g2 d10 f8 c10 e10 e9 f9 "
        "g7 f7 g10 g5 e2 d11 g1 h1");
    random = Random(15);
    EXPECT_EQ(self_play(15, {.size = {7, 7}, .swap = true}, random),
              "e6 swap d4 d3 e3 f1 c4 c3 f3 g1 a3 c2 a4 b1 e2 e1 b4 b2 b6 d2 a2 a1");
}

TEST(Rungs, PlayTheGamesOfTheirVersionOfTheScale) {
    static_assert(scale_version == 1);
    constexpr std::array<std::uint64_t, top_rung + 1> digests{0};
    for (int rung = 0; rung <= top_rung; ++rung) {
        Random random(rung);
        std::string games;
        const int longest_side = rung <= 13 ? 13 : 9;
        for (int side = 5; side <= longest_side; side += 2) {
            for (int game = 0; game < (rung <= 11 ? 20 : 2); ++game) {
                games += self_play(rung, {.size = {side, side}, .swap = game % 2 == 1}, random);
            }
        }
        games += replies_of_rung(rung, 1, "boardsize 7\n" + turns(49));
        games += replies_of_rung(rung, 2, "boardsize 13\nhexarena-rules swap\n" + turns(4));
        EXPECT_EQ(derive_seed(0, games), digests.at(rung)) << "rung " << rung;
    }
}

TEST(Rungs, IgnoreTheClock) {
    const std::string game = "boardsize 9\n" + turns(10);
    EXPECT_THAT(replies_of_rung(13, 1, "time_settings 0 0.001 1\n" + game),
                EndsWith(replies_of_rung(13, 1, game)));
}

TEST(Rungs, FinishGamesOnOddBoardsAndInEveryVariant) {
    Random random(1);
    for (const BoardSize size : {BoardSize{1, 1}, {1, 6}, {2, 2}, {7, 3}, {4, 9}}) {
        for (const Variant variant : {Variant{}, Variant{.beck = true}, Variant{.free_sides = true},
                                      Variant{.stones = 3}}) {
            for (const int rung : {0, 6, 12}) {
                EXPECT_NE(self_play(rung, {.size = size, .variant = variant}, random), "");
            }
        }
    }
}

} // namespace
} // namespace hexarena::test
