#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

/// Each case is a text and the outline of its game.
void expect_outlines(std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& [text, outline] : cases) {
        EXPECT_EQ(read_one(text).outline(), outline) << text;
    }
}

TEST(SgfMeaning, TheNextColourDecidesWhatASwapIs) {
    expect_outlines({
        {"(;B[c2];W[swap-pieces];B[a3])", "c2 swap a3"},
        {"(;B[c2];W[swap-pieces];W[a3];B[resign])", "c2 swap c1 | first resignation"},
        {"(;B[c2];W[SWAP];C[a note];W[a3])", "c2 swap c1"},
        {"(;B[c2];W[swap-sides];B[resign])", "c2 swap | first resignation"},
        {"(;AP[HexGui:0.9.0];B[c2];W[swap-pieces];W[resign])", "c2 swap | second resignation"},
        {"(;AP[HexGui:0.10.1];B[c2];W[swap-pieces];W[resign])", "c2 swap | first resignation"},
        {"(;SZ[5:2];B[e1];W[swap-pieces];B[b5])", "e1 swap b5"},
        {"(;SZ[5:2];B[e1];W[swap-sides];W[e2])", "e1 swap b5"},
    });
}

TEST(SgfMeaning, AResultAfterASideSwapNamesTheRightPerson) {
    expect_outlines({
        {"(;RE[B+];B[c2];W[swap-sides];W[a3])", "c2 swap c1 | second unknown | ambiguous-result"},
        {"(;RE[B+]US[twogtp.py];B[c2];W[swap-pieces];W[a3])", "c2 swap c1 | first unknown"},
        {"(;RE[B+]AP[HexGui:1.0.];B[c2];W[swap-pieces])",
         "c2 swap | second unknown | ambiguous-result"},
        {"(;RE[B+];B[c2];W[swap-sides];W[resign])", "c2 swap | second resignation"},
        {"(;RE[W+];B[c2];W[swap-sides];W[resign])", "c2 swap | second resignation"},
    });
}

TEST(SgfMeaning, LittleGolemsWhiteMovesBelongToTheOpener) {
    const std::string head = "(;FF[4]EV[null]PB[a;]]PW[b\\]SZ[13]";
    const std::string site = "GC[ game #1]SO[http://www.littlegolem.com]";
    expect_outlines({
        {head + "RE[B]" + site + ";W[mf];B[swap];W[kj];B[resign])",
         "m6 swap k10 | first resignation"},
        {head + "RE[W]" + site + ")", " | second unknown"},
        {head + site + ";W[aa])", "a1"},
        {head + "RE[W]" + site + ";W[aa];B[resign])", "a1 | second resignation | result-mismatch"},
    });
    const GameRecord record = read_one(head + site + ")").record;
    EXPECT_THAT(record.players.values, ElementsAre("a;]", "b\\"));
    EXPECT_EQ(record.event, "");
    EXPECT_EQ(record.name, "game #1");
}

TEST(SgfMeaning, ProducersHabitsAreFindingsOnlyWhenStrict) {
    for (const auto& [text, outline, strict] : std::initializer_list<std::array<std::string, 3>>{
             {"(;FF[4]GM[11]AP[PlayHex:0.0.0]HA[0.5]BR[1620?]RE[W+Resign];B[a1]BL[3.5])",
              "a1 | second resignation", "nonstandard-value"},
             {"(;FF[4]GM[11]SZ[1]PB[k]x]PW[y]RE[B+-0];B[a1])", "a1 | first connection",
              "unescaped-name nonstandard-value"},
             {"(;FF[4]GM[11]RE[B+0];B[a1];W[pass])", "a1 pass | first resignation", ""},
             {"(;FF[4]GM[1]SZ[2]KM[7]RU[koSIMPLE];B[aa];W[ba];B[ab])",
              "a1 b1 a2 | first connection", "nonstandard-value"},
             {"(;FF[4]GM[11];B[c2];W[swap-pieces];W[a1])", "c2 swap a1", "swap-word"},
             {"(;FF[4]GM[11]SiZe[3]PB[Zoë];B[a1])", "a1", "undeclared-charset old-identifier"},
             {"(;B[a1])", "a1", "missing-property"},
             {"(;FF[4]RE[B];W[aa])", "a1 | first unknown", "little-golem"}}) {
        EXPECT_EQ(read_one(text).outline(), outline) << text;
        EXPECT_EQ(read_one(text, true).codes(), strict) << text;
    }
}

TEST(SgfMeaning, OtherGamesAreNamed) {
    EXPECT_EQ(read_one("(;GM[1]SZ[19]KM[6.5]RE[B+R];B[pd];W[dp])").other_game, "Go");
    EXPECT_EQ(read_one("(;SZ[19]AB[dd][pp];W[qc])").other_game, "Go");
    EXPECT_EQ(read_one("(;GM[2];B[d3])").other_game, "Othello");
    EXPECT_EQ(read_one("(;FF[4]EV[twixt.ch.1.1]PB[a]PW[b]SZ[24]RE[B];W[aa])").other_game, "TwixT");
    EXPECT_EQ(read_one("(;FF[4]EV[ut.havannah.1.1]SZ[8];W[J1])").other_game, "Havannah");
    EXPECT_NE(read_one("(;FF[4]EV[null]SZ[8]SO[http://www.littlegolem.com];W[J1])").other_game, "");
    EXPECT_EQ(read_one("(;GM[1];B[a1])").outline(), "a1 | wrong-game-number");
}

TEST(SgfMeaning, FindsEachFault) {
    for (const auto& [text, codes] : std::initializer_list<std::pair<std::string, std::string>>{
             {"(;SZ[3];B[d1])", "off-board"},
             {"(;SZ[3];B[a0])", "off-board"},
             {"(;SZ[3]AB[a1:a4])", "off-board"},
             {"(;B[a1];W[b1];B[c1];W[c1])", "occupied"},
             {"(;B[a1](;W[b1])(;W[c1](;B[d1])(;B[a1])))", "occupied"},
             {"(;B[a1](;W[b1];B[c1])(;W[c1];B[b1]))", ""},
             {"(;B[swap])", "misplaced-swap"},
             {"(;B[a1];W[b1];B[c1];W[swap])", "misplaced-swap"},
             {"(;RU[Beck];B[a1];W[swap-pieces])", "misplaced-swap"},
             {"(;B[a1];W[sawp];B[b1])", "bad-move"},
             {"(;SZ[64])", "bad-size"},
             {"(;SZ[5]SZ[7])", "bad-size"},
             {"(;GM[11]AB[?])", "bad-value"},
             {"(;SZ[1]RE[W+];B[a1])", "result-mismatch"},
             {"(;SZ[1];B[a1];B[resign])", "result-mismatch"},
             {"(;SZ[1];B[a1](;RE[B+])(;RE[W+]))", "result-mismatch"},
             {"(;SZ[1]RE[W+](;C[x])(;B[a1]))", ""},
             {"(;RE[0];B[a1])", "draw"},
             {"(;RE[Draw])", "draw"},
             {"(;RE[Void])", ""},
             {"(;RE[who knows])", "bad-result"},
             {"(;DT[2023-02-29])", "bad-date"},
             {"(;PB[a]PB[b])", "duplicate-property"},
             {"(;SZ[3]TR[d4])", "bad-markup"}}) {
        EXPECT_EQ(read_one(text).codes(), codes) << text;
    }
}

TEST(SgfMeaning, TheRecordAlternatesAndStopsAtTheEnd) {
    expect_outlines({
        {"(;B[a1];B[b1];W[c1])", "a1 pass b1 c1 | out-of-turn"},
        {"(;SZ[2];B[a1];W[b1];B[a2];W[b2];W[resign])", "a1 b1 a2 | first connection | after-end"},
        {"(;B[a1];W[forfeit];B[b1])", "a1 | first forfeit | after-end"},
        {"(;RE[White wins on time];B[a1])", "a1 | second time | bad-result"},
        {"(;SZ[1]RE[W+]HXR[ruling];B[a1])", "a1 | second ruling"},
    });
}

TEST(SgfMeaning, SetUpStonesMakeAPosition) {
    const ReadGame puzzle = read_one("(;SZ[3]AB[a1:b2]AW[c3];AE[b1][b2];W[b3];B[a3])");
    EXPECT_EQ(puzzle.outline(), "b3 a3 | first connection");
    EXPECT_EQ(puzzle.record.setup,
              (hexarena::Setup{{{{{{0, 0}, {0, 1}}, {{2, 2}}}}}, Colour::white}));
    const ReadGame edited = read_one("(;B[a1];W[b1];AE[a1]PL[W];W[a1])");
    EXPECT_EQ(edited.outline(), "a1");
    EXPECT_THAT(edited.record.setup.value().stones[Colour::white], ElementsAre(Cell{1, 0}));
}

TEST(SgfMeaning, VariantsChangeTheWinner) {
    expect_outlines({
        {"(;SZ[2]RU[free-sides];B[a1];W[a2];B[b1])", "a1 a2 b1 | first connection"},
        {"(;SZ[2]RU[Hex];B[a1];W[a2];B[b1])", "a1 a2 b1"},
        {"(;RU[stones=1];B[a1];W[a2];B[b1])", "a1 a2 | after-end"},
        {"(;RU[stones=1]RE[B+];B[a1];W[a2])", "a1 a2 | first unknown | result-mismatch"},
    });
}

} // namespace
} // namespace hexarena::test
