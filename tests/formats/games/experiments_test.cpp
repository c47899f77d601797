// What training runs, courses and game sites write. Every text here is invented.

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "formats/games/unreadable.hpp"
#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

std::string on_3x3(std::string_view text) {
    return outlines_of(text, {.default_size = {3, 3}, .cells = CellNotation::numbers});
}

constexpr std::string_view column_won = "a1 c1 a2 c2 a3 | first connection";

TEST(NumberedCells, EveryWayToWriteAListGivesTheSameGame) {
    for (const char* text :
         {"0,2,3,5,6", "0 2  3 5 6\r\n", "0;2;3;5;6;;\n", "0\t2\t3\t5\t6", "[0, 2, 3, 5, 6],",
          "Game #1: 0 2 3 5 6 # quick", "0.0,2.0,3.0,5.0,6.0", "moves\n\"0,2,3,5,6\"\n",
          "0 2 3 5 6 -1 -1 -1", ",0,2,3,5,6"}) {
        EXPECT_EQ(on_3x3(text), column_won) << text;
    }
}

TEST(NumberedCells, WhatStandsBesideTheMovesIsReportedAndNeverPlayed) {
    for (const char* text :
         {"0,2,3,5,6,-1", "0,2,3,5,6,0", "0,2,3,5,6,,,1", "0 2 3 5 6 0.25", "7,0 2 3 5 6,ada",
          "7,\"[0, 2, 3, 5, 6]\",1", "id,move1,move2,move3,move4,move5\n8,0,2,3,5,6"}) {
        EXPECT_EQ(on_3x3(text), std::string(column_won) + " + unused-text") << text;
    }
    EXPECT_EQ(on_3x3(",0,1,2,3,4\n8,0,2,3,5,6"),
              std::string(column_won) + " + unused-text + unused-text");
}

TEST(NumberedCells, OtherLinesShowWhetherAFinalOneIsACell) {
    EXPECT_EQ(on_3x3("7,0,4,2,1\n"), "b3 a1 b2 c1 b1 | first connection");
    EXPECT_EQ(on_3x3("7,0,4,2,1\n0,2,3,5,6,-1\n0,2,3,5,6,-1\n"),
              fmt::format("b3 a1 b2 c1 / {0} / {0} + unused-text", column_won));
}

TEST(NumberedCells, TheNumberAfterTheLastCellSwapsPieces) {
    EXPECT_EQ(on_3x3("1 9 0 4 2 5"), "b1 swap a1 b2 c1 c2 | second connection");
    EXPECT_THAT(on_3x3("1 4 9"), HasSubstr("bad-move"));
    const ReadOptions wide{.default_size = {4, 2}, .cells = CellNotation::numbers};
    EXPECT_EQ(outlines_of("3 0 7", wide), "d1 a1 d2 | first connection");
    EXPECT_THAT(outlines_of("3 8 0", wide), HasSubstr("bad-move"));
}

TEST(NumberedCells, ADamagedListIsNoOtherGame) {
    EXPECT_THAT(on_3x3("0,2,,5,6"), HasSubstr("missing-moves"));
    EXPECT_THAT(on_3x3("0,2,3,5,6\n,2,3,5,6"), HasSubstr("missing-moves"));
    EXPECT_THAT(on_3x3("#N/A,2,3,5,6"), HasSubstr("bad-move"));
    EXPECT_THAT(on_3x3("1. 2 3 5"), HasSubstr("bad-move"));
    EXPECT_THAT(on_3x3("[[0, 2], [3, 5]]"), HasSubstr("syntax"));
    EXPECT_THAT(on_3x3("[0 2 3\n 5 6]"), HasSubstr("syntax /  | syntax"));
    EXPECT_EQ(on_3x3("0 2 3\n4 5\n"), "a1 c1 a2 / b2 c2 + inferred-size");
}

TEST(NumberedCells, JsonTakesThemOnlyOnRequest) {
    const std::string text = R"({"size":3,"moves":[1,9,0,"4",["B",2],5]})";
    EXPECT_EQ(on_3x3(text), "b1 swap a1 b2 c1 c2 | second connection");
    EXPECT_THAT(read_one(text).findings.at(0).message, HasSubstr("--read-cells numbers"));
}

TEST(NumberedCells, WithoutTheOptionTheyAreNeitherMisreadNorLost) {
    EXPECT_EQ(outlines_of("2 5 7 resign\n"), "");
    EXPECT_EQ(outlines_of("c1 a2\n2024.05.04 09:30\n2,swap,7,11\n"), "c1 a2 + unused-text");
}

TEST(PositionValues, AValueIsNeitherAMoveNorAResult) {
    for (const char* value : {"-1.0", "+1", "0.3333333333333333", "-2.5e-05", "-1,0", "0"}) {
        EXPECT_EQ(outlines_of(fmt::format("B[c1] W[a2] {0}\nB[e5] {0}\nB[e4] {0}\n", value)),
                  "c1 a2 / e5 / e4 + unused-text + unused-text + unused-text")
            << value;
    }
    EXPECT_EQ(outlines_of("1.e5"), "e5");
    EXPECT_THAT(outlines_of("c2 d3 -4"), HasSubstr("bad-move"));
}

TEST(ColouredJson, TheNextColourShowsTheSwapAndWhomTheWinnerNames) {
    const auto game = [](std::string_view moves, std::string_view rest = "") {
        return outlines_of(fmt::format(R"({{"moves":[["B","c1"],{}]{}}})", moves, rest));
    };
    EXPECT_EQ(game(R"(["w","swap"],["Black","e2"])", R"(,"winner":"W")"),
              "c1 swap e2 | second unknown");
    EXPECT_EQ(game(R"(["W","swap"],["W","e2"])", R"(,"winner":"W")"),
              "c1 swap b5 | first unknown | ambiguous-result");
    EXPECT_EQ(game(R"(["B","resign"])"), "c1 | second resignation");
    EXPECT_EQ(game(R"(["B","e2"])"), "c1 pass e2 | out-of-turn");
    EXPECT_EQ(game(R"(["X","e2"])"), "c1 | bad-move");
}

TEST(ColouredJson, TheWinnerOfAPositionHasWonNoGame) {
    const std::string start = R"({"moves":[["B","c1"]],"to_move":"W","winner":"B")";
    EXPECT_EQ(outlines_of(start + "}"), "c1 | ambiguous-result");
    EXPECT_EQ(outlines_of(start + R"(,"reason":"time"})"), "c1 | first time");
}

TEST(PlayHexRows, TheWinnerIsAnIndexOnlyThere) {
    const std::string rest = R"("moves":["c1"],"winner":1,"players":[{"id":4.0},null]})";
    const ReadGame row = read_one(R"({"publicId":"x","swapRule":false,"outcome":"resign",)" + rest);
    EXPECT_EQ(row.outline(), "c1 | second resignation");
    EXPECT_THAT(row.record.players.values, ElementsAre("4", ""));
    EXPECT_FALSE(row.record.rules.swap);
    EXPECT_THAT(read_one("{" + rest).codes(), HasSubstr("bad-value"));
}

TEST(AbstractPlay, AStateEndsAsItsLastStepSays) {
    const auto state = [](std::string_view game, std::string_view winner, std::string_view end) {
        return read_one(fmt::format(
            R"({{"game":"{}","variants":[],"winner":[{}],"stack":[{{"_results":[]}},)"
            R"({{"_results":[{{"type":"place","where":"m13"}}]}},{{"_results":[{{"type":"{}"}}]}}]}})",
            game, winner, end));
    };
    EXPECT_EQ(state("hex", "2", "resigned").outline(), "m13 | second resignation");
    EXPECT_EQ(state("hex", "1", "timeout").outline(), "m13 | first time");
    EXPECT_EQ(state("hex", "", "gameabandoned").outline(), "m13");
    EXPECT_EQ(state("hex", "", "resigned").codes(), "bad-value");
    EXPECT_EQ(state("hex", "1,2", "drawagreed").codes(), "draw");
    EXPECT_THAT(state("havannah", "1", "resigned").other_game, HasSubstr("havannah"));
}

TEST(AbstractPlay, ThePieRuleHasExchangedARecordsPlayers) {
    const auto record = [](std::string_view pie) {
        return read_one(fmt::format(
            R"({{"header":{{"game":{{"name":"Hex","variants":["Size-2 board"]}},"pie-invoked":{},)"
            R"("players":[{{"name":"bo","result":"1"}},{{"name":"ada","result":0}}]}},)"
            R"("moves":[["b1","a1"],["b2"]]}})",
            pie));
    };
    EXPECT_EQ(record("false").outline(), "b1 a1 b2 | first connection");
    EXPECT_THAT(record("false").record.players.values, ElementsAre("bo", "ada"));
    EXPECT_EQ(record("true").outline(), "b1 swap a1 b2 | second connection");
    EXPECT_THAT(record("true").record.players.values, ElementsAre("ada", "bo"));
}

constexpr std::string_view swapped_log = "1,ada,RED(x=0, y=2),1000000000\n"
                                         "2,bo, jr,REDSWAP(),2000000000\n"
                                         "3,ada,BLUE(x=1, y=0),4000000000\n";

TEST(CourseLog, TheSwapIsOfSidesAndTheWinnerIsAName) {
    const ReadGame game =
        read_one(std::string(swapped_log) + "bo, jr,9\nada,4\nwinner,ada,TIMEOUT\n");
    EXPECT_EQ(game.outline(), "c1 swap b1 | first time");
    EXPECT_THAT(game.record.players.values, ElementsAre("ada", "bo, jr"));
    EXPECT_THAT(game.record.seconds, ElementsAre(1, 2, 3));
    EXPECT_EQ(
        outlines_of("1;a;\"red(x=0; y=2)\";1\r\n2;a;BLUE(x=-1; y=-1);2\r\nWinner;a;bad_move;"),
        "c1 swap | second illegal-move");
}

TEST(CourseLog, GamesMayFollowEachOtherWithoutMovesOrWithoutAnEnd) {
    const std::vector<ReadGame> games = read_text(
        fmt::format("ada,9\nbo,0\nwinner,bo,TIMEOUT\n[INFO] Game started\n{0}{0}", swapped_log));
    ASSERT_EQ(games.size(), 3U);
    EXPECT_EQ(games[0].outline(), " | second time");
    EXPECT_THAT(games[0].record.players.values, ElementsAre("ada", "bo"));
    EXPECT_EQ(games[2].outline(), "c1 swap b1");
}

TEST(CourseLog, ALogThatDoesNotAddUpIsAnError) {
    const auto codes = [](std::string_view end) {
        return read_one(std::string(swapped_log).append(end)).codes();
    };
    EXPECT_EQ(codes("5,ada,BLUE(x=4, y=4),5"), "missing-moves");
    EXPECT_EQ(codes("4,bo, jr,BLUE(x=4, y=4),5"), "bad-move");
    EXPECT_EQ(codes("4,bo, jr,RED(x=4, y"), "bad-move");
    EXPECT_EQ(codes("winner,cy,TIMEOUT"), "bad-value");
    EXPECT_THAT(codes("winner,ada,WIN"), HasSubstr("result-mismatch"));
}

TEST(MiniZero, ItsBoardIsTurnedAndARepeatedCellSwaps) {
    const std::string text = "(;GM[hex_3x3]RE[-1.000000]OBS[]SZ[3];B[3]P[3:9]V[0.1]R[0];W[3];B[8];"
                             "W[4]R[0];B[2];W[1]) #\n";
    EXPECT_EQ(read_one(text).outline(), "b1 swap a3 b2 c3 c2 | second connection");
    EXPECT_EQ(read_one(rewritten(text)).record, read_one(text).record);
    EXPECT_EQ(outlines_of("(;GM[hex_3x3]RE[1];B[4])(;GM[hex_3x3]RE[0.000000];B[4])"),
              "b2 | first resignation / b2");
    EXPECT_EQ(read_one("(;GM[hex_3x3];B[9];W[aa])").codes(), "bad-move bad-move");
    EXPECT_EQ(read_one("(;GM[hex_3x3]SZ[4];B[1])").codes(), "bad-size");
    EXPECT_THAT(read_one("(;GM[go_9x9]SZ[9];B[1])").other_game, HasSubstr("go_9x9"));
}

TEST(KataGo, APrintedGameIsHexOnlyWhereGoWouldBePrintedOtherwise) {
    const auto text = [](const std::string& root) {
        return "(;FF[4]GM[1]SZ[5]PB[]PW[]" + root + ";B[aa];W[cc])";
    };
    EXPECT_EQ(read_one(text("RU[TrompTaylor]RE[W+]")).outline(), "a1 c3 | second unknown");
    EXPECT_EQ(read_one(text("RU[TrompTaylor]")).outline(), "a1 c3 | wrong-game-number");
    EXPECT_EQ(read_one(text("KM[7]RU[default]")).outline(), "a1 c3 | wrong-game-number");
    for (const char* root : {"HA[0]KM[7.5]RU[TrompTaylor]", "KM[7]RU[TrompTaylor]RE[B+]",
                             "RU[TrompTaylor]RE[B+3.5]", "RU[Japanese]"}) {
        EXPECT_EQ(read_one(text(root)).other_game, "Go") << root;
    }
    EXPECT_EQ(outlines_of(text("KM[7]RU[TrompTaylor]RE[B+R]"), {.assumes_hex = true}),
              "a1 c3 | first resignation | wrong-game-number");
}

TEST(Unreadable, TheMessageSaysWhatTheFileSeemsToBe) {
    for (const auto& [text, words] : {std::pair{"\x93NUMPY\x01", "NumPy"},
                                      {"\x80\x04\x95", "pickle"},
                                      {"<?xml?><worksheet>", "workbook"},
                                      {"cell0,cell1,winner\n1,-1,0,0,1,-1,1,0,0,1\n", "positions"},
                                      {"2,5,7,11,-1\n", "--read-cells numbers and --board"},
                                      {R"({"board":[0,1]})", R"(needs the key "moves")"},
                                      {"Dear Ada,\n", "this is not SGF"}}) {
        ByteStream bytes{std::string_view(text)};
        TextStream stream(bytes);
        EXPECT_EQ(recognise_format(stream), nullptr) << text;
        EXPECT_THAT(explain_unreadable(stream).why, HasSubstr(words));
    }
    EXPECT_THAT(read_one(R"({"games":[{"moves":["a1"]}]})").findings.at(0).message,
                HasSubstr(R"("games" seems to hold the games)"));
}

} // namespace
} // namespace hexarena::test
