// The records of KataGo, Morat, PlayHex and the Chinese championship, and text that is no record.

#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

TEST(KataGo, ValuesBecomeTheMoversChances) {
    const std::string text =
        "(;FF[4]GM[1]SZ[5]PB[a]PW[b]RU[scoreAREAmaxmoves0]RE[W+R]C[startTurnIdx=1,gtype=normal]"
        ";B[aa];W[cc]C[0.69 0.31 0.00 v=200 weight=1.00];B[ee]C[0.75 0.25 0.00 -1.5 v=40]"
        ";C[0.98 0.02 0.00 v=200 result=W+R])";
    const GameRecord record = read_one(text).record;
    EXPECT_EQ(record.evaluations, (Evaluations{{}, Evaluation{0.69F, 200}, Evaluation{0.25F, 40}}));
    EXPECT_EQ(record.opening_length, 1);
    EXPECT_EQ(read_one(rewritten(text)).record, record);
}

TEST(KataGo, ItsRulesTellHexFromGo) {
    const auto game = [](const std::string& root) {
        return read_one("(;FF[4]GM[1]SZ[5]" + root + ";B[aa];W[cc])");
    };
    EXPECT_EQ(game("KM[0]RU[taxNONE]RE[B+R]").outline(), "a1 c3 | first resignation");
    EXPECT_EQ(game("RU[scoreAREAmaxmoves2]RE[0]").outline(), "a1 c3");
    EXPECT_EQ(game("RU[scoreAREAmaxmoves0]RE[0]").codes(), "draw");
    EXPECT_EQ(game("KM[7]RU[koSIMPLEscoreAREAtaxNONEsui0]RE[B+R]").other_game, "Go");
}

TEST(Morat, TheSearchTreeStaysOutOfTheGame) {
    const std::string start = "(;FF[4]GM[hex]AP[morat-hex:0.1]SZ[5];W[e1];B[c3]";
    for (const char* tree :
         {"", "(;W[a1]C[AgentPNS::Node, move a1](;B[a2]))", "(;W[a1])(;W[a2])"}) {
        EXPECT_EQ(outlines_of(start + tree + ')'), "e1 c3");
        EXPECT_EQ(outlines_of(rewritten(start + tree + ')'), {.strict = true}), "e1 c3");
    }
    EXPECT_THAT(rewritten(start + "(;W[a1])(;W[a2]))"),
                EndsWith(";B[e1];W[c3](;)(;B[a1])(;B[a2]))"));
}

TEST(PlayHex, TranslatesAnEntry) {
    const auto entry = [](const std::string& rest) {
        return R"([{"id":"7f","boardsize":2,"playerRed":"ada","playerBlue":"bo",)" + rest + "}]";
    };
    const GameRecord record =
        read_one(entry(R"("moves":"","winner":"blue","outcome":"time",)"
                       R"("allowSwap":false,"startedAt":"2025-03-01T10:00:00.000Z")"))
            .record;
    EXPECT_EQ(record, (GameRecord{.rules = {.size = {2, 2}, .swap = false},
                                  .players = {{"ada", "bo"}},
                                  .result = Result{Seat::second, Reason::time},
                                  .date = "2025-03-01",
                                  .name = "7f"}));
    EXPECT_EQ(outlines_of(entry(R"("moves":"a1 pass a2","winner":"red","outcome":"path")")),
              "a1 pass a2 | first connection");
    EXPECT_EQ(read_one(entry(R"("moves":"a1","winner":"red","outcome":"path")")).codes(),
              "result-mismatch");
    EXPECT_EQ(read_one(entry(R"("moves":"a1","winner":"green")")).codes(), "bad-value");
}

TEST(ChineseChampionship, ReadsEachProgramsForm) {
    const std::string head = "{[HEX][先手队R][后手队B][后手胜][2017.07.29 14:00 重庆][2017 CCGC]";
    const GameRecord record = read_one(head + ";R(E,7)MARK[-1];\nB(A, 1);}").record;
    EXPECT_EQ(to_string(record.moves), "e5 a11");
    EXPECT_EQ(record.players.values, (std::array<std::string, 2>{"先手队", "后手队"}));
    EXPECT_EQ(record.winner(), Seat::second);
    EXPECT_EQ(record.date + ' ' + record.event, "2017-07-29 2017 CCGC");
    EXPECT_EQ(outlines_of(head + "\nR(E,7)}"), "e7 | second unknown | inferred-rows");
    EXPECT_EQ(outlines_of(head + "\nR(E,7)}", {.first_row = FirstRow::bottom}),
              "e5 | second unknown");
    EXPECT_EQ(outlines_of("{[Red 先手胜];R(A,1);}"), "a11 | first unknown");
}

TEST(ChineseChampionship, ABadRecordHidesNoOther) {
    const std::string head = "{[HEX][a R][b B][未完成][][]";
    EXPECT_EQ(
        outlines_of(head + ";R(A,1)\n" + head + ";R(A,12)}" + head + ";B(A,1)}" + head +
                    ";R[A,1]}\n" + head.substr(1) + ";R(A,1);B(A,2)}\n{[HEX][a];}" + head +
                    ";R(A,1)}"),
        " | truncated / a0 | off-board /  | bad-move /  | bad-move /  | syntax /  | syntax / a11");
    EXPECT_NE(read_text(head + "}{[C6][a][b];B(J,10)}").at(1).other_game, "");
}

TEST(OtherText, ProgramsAreNoRecords) {
    for (const char* text :
         {"for (;;) {}", "for (; A[i]; ++i) {}", "(;; a comment\n(define x 1))"}) {
        EXPECT_TRUE(read_text(text).empty()) << text;
    }
    EXPECT_EQ(outlines_of("(;;B[a1])"), "a1");
}

TEST(OtherText, AGameOfAnotherFormatAmongSgfIsReported) {
    EXPECT_EQ(outlines_of("c3 d4 e5\n(;GM[11];B[a1])\nA fine game.\n{\"moves\":[]}\n"),
              "a1 + unused-text + unused-text");
}

} // namespace hexarena::test
