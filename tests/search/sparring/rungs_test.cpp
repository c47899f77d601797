// Golden games. Published ratings rest on the rungs' exact moves, so a failure here is never mended
// by new values, unless `scale_version` is raised and the scale is measured again.

#include "lib/search/rungs/rung_analyst.hpp"
#include "lib/search/rungs/rungs.hpp"
#include "lib/search/solver.hpp"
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
    random = Random(14);
    EXPECT_EQ(
        self_play(14, {.size = {7, 7}, .swap = false}, random),
        "d4 d3 e3 f1 c6 c5 b5 g1 e2 e1 d2 d1 b2 c2 a4 b6 b3 c3 c4 d5 e5 e4 f4 f3 a5 a6 g3 f2");
}

TEST(Rungs, PlayTheGamesOfTheirVersionOfTheScale) {
    static_assert(scale_version == 1);
    constexpr std::array<std::uint64_t, top_rung + 1> digests{
        9377738310962654335U,  2624453466683376562U,  9222980214534799474U,  2683797041827690035U,
        17678349001622979268U, 17072446725705809348U, 10820226764586827669U, 2909302010416685137U,
        11576056497351058743U, 9626980588861817263U,  13329357440281854233U, 10243641478678151536U,
        1681180656079807794U,  11301738013104720143U, 11949263206231277862U, 7354047682459125565U,
        16858566526230728389U};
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

TEST(Rungs, AnalyseAsTheSolverProves) {
    Random random(1);
    RungAnalyst analyst;
    int decided = 0;
    for (int round = 0; round < 40; ++round) {
        Game game(Rules{.size = {5, 5}, .swap = false});
        for (; !game.is_over(); game.play(rung_move(4, game, random))) {
            const Colour mover = game.colour_to_move();
            const auto prospect = analyst.analyse(with_settled_cells(game.board()), mover).prospect;
            if (prospect != Prospect::open) {
                ++decided;
                Budget budget;
                EXPECT_EQ(HexSolver(game.board()).solve(mover, budget).winner == mover,
                          prospect == Prospect::won)
                    << to_string(game.moves());
            }
        }
    }
    EXPECT_GT(decided, 400);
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
            for (const int rung : {0, 6, 12, 15}) {
                EXPECT_NE(self_play(rung, {.size = size, .variant = variant}, random), "");
            }
        }
    }
}

} // namespace
} // namespace hexarena::test
