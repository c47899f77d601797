#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

std::string first_player(std::string_view text) {
    const ReadGame game = read_one(text);
    return game.record.players[Seat::first] + (game.findings.empty() ? "" : " | " + game.codes());
}

TEST(SgfSyntax, TakesAnyLayoutAndOldIdentifiers) {
    EXPECT_EQ(
        read_one("Hello (;-) (really)\n(\n ;\n GaMe [11] ;\n BL[3] Black\n[A1] ; W[b2] )\nBye")
            .outline(),
        "a1 b2");
    EXPECT_EQ(read_one("(;B[c3]SiZe[3:4])").record.rules.size, (BoardSize{3, 4}));
    EXPECT_EQ(read_one("(;gm[11]sz[3];b[a1];w[b2])").outline(), "a1 b2 | repaired-syntax");
    EXPECT_EQ(read_one("(;SZ[3];AB\nAW[a1]LB\n;B[b1])").outline(), "b1 | repaired-syntax");
    EXPECT_EQ(read_one("(GM[11];B[a1]())").outline(), "a1 | repaired-syntax");
}

TEST(SgfSyntax, GivesEachMoveANodeOfItsOwn) {
    const std::string text = "(;FF[4]GM[11];B[b1]W[swap]W[c4];B[resign])";
    EXPECT_EQ(read_one(text).outline(), "b1 swap d3 | first resignation | repaired-syntax");
    EXPECT_EQ(rewritten(text), "(;FF[4]GM[11]SZ[11]RE[B+Resign];B[b1];W[swap-pieces];B[d3])");
}

TEST(SgfSyntax, RepairsABracketInText) {
    EXPECT_EQ(first_player("(;GM[11]PB[[bot] ada]PW[bo];B[a1])"), "[bot] ada | unescaped-bracket");
    EXPECT_EQ(read_one("(;GM[11]PB[ada] oops PW[bo];B[a1])").codes(), "syntax");
}

TEST(SgfSyntax, DecodesEachTreeBeforeParsingIt) {
    EXPECT_EQ(first_player("(;GM[11]PB[Zo\xeb])"), "Zoë | bad-charset");
    EXPECT_EQ(first_player("(;GM[11]PB[Zo\xc3\xab])"), "Zoë");
    EXPECT_EQ(first_player("(;GM[11]CA[ISO-8859-1]PB[\xc3\xab])"), "Ã«");
    EXPECT_EQ(first_player("(;GM[11]CA[utf-8]PB[Zo\xeb])"), "Zoë | bad-charset");
    EXPECT_EQ(first_player("(;GM[11]CA[klingon]PB[Zoë])"), "Zoë | bad-charset");
    EXPECT_EQ(first_player("(;GM[11]PB[\xb3\x5c]CA[Big5];B[a1])"), "許");
    EXPECT_EQ(first_player("(;GM[11]CA[ISO-2022-JP]PB[\x1b$B%]\x1b(B];B[a1])"), "ポ");
    const auto games =
        read_text("(;GM[11]PB[\x83\x5d\x95\x5c]CA[Shift_JIS];B[a1])(;GM[11]PB[Zoë];B[b2])");
    ASSERT_EQ(games.size(), 2U);
    EXPECT_EQ(games[0].record.players[Seat::first], "ゾ表");
    EXPECT_EQ(games[1].record.players[Seat::first], "Zoë");
}

TEST(SgfSyntax, AGameCutAnywhereIsReportedAndHidesNoOther) {
    for (const std::string whole :
         {"(;FF[4]GM[11]PB[a\\]b]C[x];B[a1](;W[b2])(;W[c3]))",
          "(;FF[4]EV[null]PB[a;]]PW[b]SZ[13]RE[B]SO[littlegolem];W[aa];B[resign])"}) {
        for (std::size_t length = 2; length < whole.size(); ++length) {
            const std::string cut = whole.substr(0, length);
            const auto games = read_text((cut + '\n').append(whole));
            ASSERT_EQ(games.size(), 2U) << cut;
            EXPECT_THAT(games[0].codes(), HasSubstr("truncated")) << cut;
            EXPECT_EQ(games[1].record, read_one(whole).record) << cut;
            EXPECT_THAT(read_one(cut).codes(), HasSubstr("truncated")) << cut;
        }
    }
}

TEST(SgfSyntax, MovesOutsideATreeAreNotPassedOverInSilence) {
    const auto games = read_text("(;GM[11];B[a1]);W[b2];B[c3])\n(;GM[11];B[d4])");
    ASSERT_EQ(games.size(), 3U);
    EXPECT_EQ(games[1].codes(), "syntax");
    EXPECT_EQ(games[2].outline(), "d4");
}

TEST(SgfSyntax, FindingsHaveTheirPlaceFarIntoAFile) {
    std::string text;
    for (int count = 0; count < 5000; ++count) {
        text += "(;GM[11]\r\n;B[a1])\r\n";
    }
    const Diagnostic finding = read_text(text + "(;PB[Zoë];B[a1];W[a1])").back().findings.at(0);
    EXPECT_EQ(finding.position, (TextPosition{10001, 19}));
    EXPECT_EQ(finding.move, 2);
}

TEST(SgfSyntax, AVeryDeepTreeIsReadAndWritten) {
    constexpr int depth = 100'000;
    std::string text = "(;FF[4]GM[11]SZ[19]";
    for (int level = 0; level < depth; ++level) {
        text += "(;C[x]";
    }
    for (int level = 0; level < depth; ++level) {
        text += ")(;B[a1])";
    }
    text += ')';
    EXPECT_EQ(read_one(text).codes(), "");
    EXPECT_TRUE(rewritten(text) == text);
}

TEST(SgfSyntax, RectanglesCountInFullTowardsTheLimit) {
    std::string text = "(;GM[11]SZ[63]TR";
    for (int count = 0; count < 2000; ++count) {
        text += "[a1:bk63]";
    }
    EXPECT_EQ(read_one(text + ')').codes(), "too-large");
}

} // namespace
} // namespace hexarena::test
