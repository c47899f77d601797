#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

void expect_lists(std::initializer_list<std::pair<std::string, std::string>> cases,
                  const ReadOptions& options = {}) {
    for (const auto& [text, expected] : cases) {
        EXPECT_EQ(outlines_of(text, options), expected) << text;
    }
}

TEST(MoveList, TakesWhatPeopleType) {
    for (const char* text :
         {"c2 swap f6", "c2\nswap\nf6\n", "1. C2 2. Swap 3. F6", "c2,swap,f6,", "1.c2 swap 2.f6",
          "1) c2; 2) swap; 3) f6", "My game\n\n1. c2\n2. swap\n3. f6 # good\n", "c2 (swap) f6",
          "1. c2 swap\r\n2. f6", "\"c2\",\"swap\",\"f6\"", "c2swap-piecesf6", "c2-swap-f6",
          "c2 S f6", "Game #3: c2 swap f6", "1. c2\n1... swap\n2. f6",
          "play b c2\nplay w swap\nplay b f6", "(c2 swap f6)", "c2 (3.5 s) swap f6 a fine start",
          "Red: c2\nBlue: swap\nRed: f6"}) {
        EXPECT_EQ(outlines_of(text, {.swap = SwapForm::pieces}), "c2 swap f6") << text;
    }
    expect_lists({{"1. a1 b2\n2. a1 c3\n", "a1 b2 a1 c3 | occupied"},
                  {"c2 swap-sides a3 resign", "c2 swap c1 | first resignation"},
                  {"a1 sawp\nb2", "a1 | bad-move / b2"},
                  {"a1 b2 c33x d4", "a1 b2 pass d4 | bad-move"},
                  {"a1b2c3d4ee", "a1 b2 c3 d4 | bad-move"},
                  {"We met at b2 and talked.\n", ""}});
}

TEST(MoveList, ARemarkNeverHidesMoves) {
    expect_lists({{"1. a1 b2 better was c3\n2. d4", "a1 b2 d4 + unused-text"},
                  {"a1 b2 (c3 d4) e5", "a1 b2 e5 + unused-text"},
                  {"a1 b2 c3 very good d4 e5", "a1 b2 c3 | bad-move + unused-text"},
                  {"1. a1 b2 so slow 2. c3 d4", "a1 b2 | bad-move + unused-text"},
                  {"1. a1 b2\n2. c3 d4 or e5", "a1 b2 c3 + unused-text"},
                  {"1. a1 b2\n2. c3 Ada resigns", "a1 b2 c3 + unused-text"},
                  {"1. a1 b2\n\nc5 is a strong move, they say", "a1 b2 + unused-text"},
                  {"1. a1 b2\n2. c3 d4\n1. a1 was a weak start", "a1 b2 c3 d4 + unused-text"}});
}

TEST(MoveList, ARemarkThatMayHideMovesIsCalledARemark) {
    for (const char* text : {"c2 d4 i9 or h10", "a1 b2 c3 very good d4 e5"}) {
        EXPECT_THAT(read_one(text).findings,
                    Contains(testing::Field(&Diagnostic::message, HasSubstr("a remark"))));
    }
}

TEST(MoveList, NumbersTellMistakesFromGapsAndVariations) {
    const std::string start = "1. a1 b1\n2. a2 b2\n";
    expect_lists(
        {{start + "1. a3 b3\n4. a4", "a1 b1 a2 b2 a3 b3 a4 | wrong-number"},
         {start + "4. a4 b4\n5. a5", "a1 b1 a2 b2 a4 b4 a5 | missing-moves"},
         {"3x3\n" + start + "13. a3", "a1 b1 a2 b2 a3 | first connection | wrong-number"},
         {start + "Or else\n2. c1 c2\n3. c3 c4", "a1 b1 a2 b2 + unused-text"},
         {"1. a1 b2\n2. xx d4\n3. e5", "a1 b2 pass d4 e5 | bad-move"},
         {start + "3. a33x", "a1 b1 a2 b2 | bad-move"},
         {start + "This wins\n3. a3", "a1 b1 a2 b2 a3 + unused-text"},
         {start + "A pause\n3. a3", "a1 b1 a2 b2 a3"},
         {start + "Ada wins\n3. a3", "a1 b1 a2 b2 + unused-text + unused-text"},
         {"1. c3 d4\nrestarted\n" + start, "a1 b1 a2 b2 + unused-text"},
         {start + start, "a1 b1 a2 b2 / a1 b1 a2 b2"},
         {"1. a1 b2 c3\n2. d4 e5 f6\n3. a1 c3 e5\n4. b2", "a1 b2 c3 / d4 e5 f6 / a1 c3 e5 / b2"},
         {"13 a1 b2 c3", "a1 b2 c3 + wrong-number"}});
}

TEST(MoveList, InfersASwapOrRefusesTo) {
    expect_lists({{"c2 swap f6", "c2 swap f6 | inferred-swap"},
                  {"c2 swap", "c2 swap"},
                  {"c2 swap b3", "c2 swap c2 | inferred-swap"},
                  {"b c2, w swap, w a3", "c2 swap c1"},
                  {"2x2 a1 swap b1 a2", "a1 swap a2 b1 | second connection | inferred-swap"}});
    EXPECT_EQ(outlines_of("c2 swap a3", {.swap = SwapForm::sides}), "c2 swap c1");
    EXPECT_EQ(outlines_of("c2 swap-pieces a3", {.swap = SwapForm::sides}), "c2 swap a3");
    EXPECT_THAT(read_one("c2 swap f6").findings.at(0).message, HasSubstr("--read-swap"));
    // The writer says which swap it means where a reader would infer the other.
    EXPECT_EQ(convert_text("2x2 a1 swap-pieces b1 a2", {RecordFormat::moves}),
              "2x2 a1 swap-pieces b1 a2\n");
}

TEST(MoveList, UsesOrReportsResults) {
    expect_lists(
        {{"a1 b2 1-0\na1 c3 W+T", "a1 b2 | first unknown / a1 c3 | second time"},
         {"a1 b2\nWhite wins by resignation", "a1 b2 | second resignation"},
         {"a1 b2 c3\nresign", "a1 b2 c3 | first resignation"},
         {"Result: 0-1\na1 b2\nResult: 1-0\nc3 d4",
          "a1 b2 | second unknown / c3 d4 | first unknown"},
         {"[Result \"0-1\"]\n[Red \"ada\"]\n1. a1", "a1 | second unknown + unused-text"},
         {"a1 b2\nGame two\n1-0\nc3 d4", "a1 b2 / c3 d4 + unused-text"},
         {"a1 b2 second", "a1 b2 + unused-text"},
         {"White places a1.\nBlack places zz.", "a1 | bad-move"},
         {"White places a1.\nBlack places b1.\nWhite places c1.\n\nWhite places d1.",
          "a1 b1 c1 / d1 + inferred-games"},
         {"a1 b2 1/2-1/2", "a1 b2 | draw"},
         {"a1 b2 Red wins", "a1 b2 | bad-value"},
         {"b a1,w b2,b resign,B", "a1 b2 | first resignation | result-mismatch"},
         {"w a1,b b2,B", "a1 b2 | second unknown | inferred-sides"},
         {"White places a1.\nBlack times out.\nWhite places b2.", "a1 | first time / b2"}});
}

TEST(MoveList, UsesOrReportsSizes) {
    const std::string won = "a1 b1 a2 | first connection";
    for (const char* heading : {"2x2\n", "2 x 2\n\n", "2\u00d72 games\n", "Board size: 2\n",
                                "[Size \"2\"]\n", "boardsize 2\nMorning\n"}) {
        EXPECT_EQ(outlines_of(heading + std::string("a1 b1 a2\na1 b1 a2")), won + " / " + won)
            << heading;
    }
    expect_lists({{"Games on 2x2\na1 b1 a2", won + " + inferred-size"},
                  {"# 2x2\na1 b1 a2", "a1 b1 a2 + unused-text"},
                  {"13x13 m13\nm13", "m13 / m13 | off-board inferred-size"},
                  {"13\na1 b2", "a1 b2 + unused-text"},
                  {"99x99\na1", " | bad-size"},
                  {"5x5\n6x6\n7x7 a1\n8x8", " /  / a1 / "},
                  {"a1\n2x2\na1 b1 a2", "a1 / " + won},
                  {"a1\n\n2x2\nc3", "a1 / c3 | off-board + inferred-size"}});
}

TEST(MoveList, ReadsEmptyGamesAsEarlierReleasesWroteThem) {
    expect_lists({{"a1\n11x11\nb2", "a1 /  / b2 + inferred-size"},
                  {"3x3 a1\n3x3\nk11\nk10", "a1 /  / k11 / k10 + inferred-size"},
                  {"3x3\na1\n3x3 b2\nk11", "a1 / b2 / k11 + inferred-size"}});
}

TEST(MoveList, JoinsColumnsButNotOpenings) {
    const std::string rows = "b2 a1\nc1 c2\n";
    expect_lists({{"size 3\n" + rows + "\nb3", "b2 a1 c1 c2 b3 | first connection"},
                  {"size 3\nb2\na1\nc1\nc2\nb3", "b2 a1 c1 c2 b3 | first connection"},
                  {"size 3\nb2 a1 c1\nc2 b3", "b2 a1 c1 c2 b3 | first connection"},
                  {rows + "a5 d4\n#\n" + rows + "a5 #", "b2 a1 c1 c2 a5 d4 / b2 a1 c1 c2 a5"},
                  {rows + "a5 resign", "b2 a1 c1 c2 a5 | first resignation"},
                  {rows + "a5 d4", "b2 a1 / c1 c2 / a5 d4"},
                  {rows + "a5 d4\n#\n# More\n#", "b2 a1 / c1 c2 / a5 d4"},
                  {"a1\nb2\nb2 c3\n", "a1 / b2 / b2 c3"},
                  {"size 2\na1\nb1\na2", "a1 / b1 / a2"},
                  {"a2 swap\nb2 c3\nd4 a5", "a2 swap / b2 c3 / d4 a5"}});
    EXPECT_EQ(outlines_of(rows + "a5 d4\n#", {.are_openings = true}), "b2 a1 / c1 c2 / a5 d4");
    EXPECT_THAT(outlines_of(rows + "a5 d4\nk1 k2\nj1 j2\ni1 i2\nh1 h2\ng1 g2"),
                EndsWith("h1 h2 / g1 g2 + inferred-games"));
}

} // namespace
} // namespace hexarena::test
