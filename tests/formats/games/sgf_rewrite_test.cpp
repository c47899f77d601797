#include "formats/games/sgf/writer.hpp"
#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

TEST(SgfRewrite, KeepsEveryNodeAndProperty) {
    const std::string text = "(;FF[4]GM[11]AP[X:1]SZ[5]ZZ[a\\:b][]C[one \\] two];B[a1]BL[3]"
                             "(;W[b2]LB[c3:x\\:y];)(;AB[c1][c2]PL[W](;W[d1])(;W[resign])))";
    EXPECT_EQ(rewritten(text), text);
    EXPECT_EQ(rewritten("(;FF[4]GM[11]AB[b2:c3])"), "(;FF[4]GM[11]AB[b2][c2][b3][c3]SZ[11])");
}

TEST(SgfRewrite, ReflectsAllThatFollowsASwap) {
    const std::string sides =
        "(;FF[4]GM[11]SZ[11];B[c2]TR[a2](;W[swap-sides]CR[c2];W[a3]WL[9]V[2]GW[1]"
        "LB[a2:a2]AR[a2:a4];AB[e1]PL[B])(;W[a3]))";
    const std::string pieces =
        "(;FF[4]GM[11]SZ[11];B[c2]TR[a2](;W[swap-pieces]CR[b3];B[c1]BL[9]V[-2]GB[1]"
        "LB[b1:a2]AR[b1:d1];AW[a5]PL[W])(;W[a3]))";
    EXPECT_EQ(rewritten(sides), pieces);
    EXPECT_EQ(rewritten(pieces, SwapForm::sides), sides);
}

TEST(SgfRewrite, TheSamePersonWinsInEitherForm) {
    for (const std::string root : {"", "AP[HexGui:0.9]", "AP[HexGui:0.10]", "US[twogtp.py]"}) {
        for (const std::string result : {"", "RE[B+]", "RE[W+R]"}) {
            for (const std::string rest :
                 {"swap-pieces]", "swap-sides]", "swap-pieces];W[a3]", "swap-pieces];B[a3]",
                  "swap-sides];B[resign]", "swap];W[resign]", "swap];W[a3];W[resign]"}) {
                const std::string text = std::string("(;")
                                             .append(root)
                                             .append(result)
                                             .append(";B[c2];W[")
                                             .append(rest)
                                             .append(")");
                for (const SwapForm form : {SwapForm::pieces, SwapForm::sides}) {
                    const ReadGame before = read_one(text);
                    if (before.codes() != "result-mismatch") {
                        EXPECT_EQ(read_one(rewritten(text, form)).record, before.record)
                            << text << rewritten(text, form);
                    }
                }
            }
        }
    }
}

TEST(SgfRewrite, KeepsWhatKataHexMeans) {
    const std::string text = "(;FF[4]GM[11]AP[KataHex]PB[a]\\]PW[b];B[a1];W[pass])";
    EXPECT_EQ(read_one(rewritten(text)).outline(), "a1 pass | first resignation");
    EXPECT_EQ(read_one(rewritten(text)).record.players[Seat::first], "a]\\");
}

TEST(SgfRewrite, MakesStandardSgfOfLittleGolem) {
    const std::string hsgf =
        "(;FF[4]EV[null]PB[Zoë;]]PW[b\\]SZ[13]RE[B]GC[ game #1]SO[http://www.littlegolem.com]"
        ";W[mf];B[swap];W[kj];B[resign])\n";
    const std::string sgf = rewritten(hsgf);
    EXPECT_THAT(sgf, HasSubstr("PB[Zoë;\\]]PW[b\\\\]SZ[13]RE[B+Resign]"));
    EXPECT_THAT(sgf, EndsWith(";B[m6];W[swap-pieces];B[k10])"));
    EXPECT_EQ(read_one(sgf, true).codes(), "");
    EXPECT_EQ(convert_text(sgf, {RecordFormat::hsgf}), hsgf);
}

TEST(SgfRewrite, OpensAsTheSameGameInHexGuiAndPlayHex) {
    // HexGui reads swap-pieces as a swap of sides under the name of its old versions.
    for (const char* next : {"W[a3]", "B[c1]"}) {
        EXPECT_EQ(rewritten("(;FF[4]GM[11]AP[HexGui:0.9];B[c2];W[swap-pieces];" +
                            std::string(next) + ')'),
                  "(;FF[4]GM[11]AP[" + sgf_application() + "]SZ[11];B[c2];W[swap-pieces];B[c1])");
    }
    // PlayHex refuses a resignation or a forfeit as a move.
    const std::string root = "(;FF[4]GM[11]SZ[5]";
    EXPECT_EQ(rewritten(root + ";B[a1];W[resign])"), root + "RE[B+Resign];B[a1])");
    EXPECT_EQ(rewritten(root + "RE[B+];B[a1];W[forfeit]C[late])"),
              root + "RE[B+Forfeit];B[a1];C[late])");
    EXPECT_EQ(rewritten(root + ";B[a1](;W[resign])(;W[b2]))"),
              root + "RE[B+Resign];B[a1](;)(;W[b2]))");
    EXPECT_THAT(rewritten("a1 b2 resign"), EndsWith("RE[W+Resign];B[a1];W[b2])"));
}

} // namespace hexarena::test
