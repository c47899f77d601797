#include "lib/base/core/error.hpp"
#include "tests/formats/games/reading.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {

TEST(BoardUrl, ReadsHexWorld) {
    const std::string site = "https://hexworld.org/board/#";
    EXPECT_EQ(outlines_of(site + "11r9c1,c2:sf6g5,e7:rw"), "c2 swap f6 g5 e7 | first resignation");
    EXPECT_EQ(outlines_of(site + "11n,c2:Sa3:p:fw"), "c2 swap c1 pass | second forfeit");
    EXPECT_EQ(outlines_of("See <" + site + "30x2%2Cad1>, or (" + site + "5)."), "ad1 / ");
    EXPECT_EQ(outlines_of(site + "5,a1:x"), "a1 | bad-move");
    EXPECT_EQ(outlines_of(site + "99,a1"), " | bad-size");
    EXPECT_EQ(outlines_of(site + "5a1b2"), " | syntax");
    EXPECT_EQ(read_one(site + "5,a1a1").findings.at(0).position.column, 33);
}

TEST(BoardUrl, ReadsAndWritesTrmphsReflectedSwap) {
    const std::string url = "https://trmph.com/hex/board#11,b3b3f6\n";
    EXPECT_EQ(outlines_of(url), "c2 swap f6");
    EXPECT_EQ(convert_text("c2 swap f6", {RecordFormat::trmph}), url);
}

TEST(BoardUrl, TakesTheWinnerAfterIt) {
    EXPECT_EQ(outlines_of("# Two games\n#5,a1b2 B\n  #5,a1b2\t2\n#1, as agreed"),
              "a1 b2 | first unknown / a1 b2 | second unknown");
    EXPECT_EQ(outlines_of("#2,a1b1a2 r"), "a1 b1 a2 | second connection | result-mismatch");
    EXPECT_EQ(outlines_of("https://hexworld.org/board/#5,a1b2 0-1"), "a1 b2 | second unknown");
    EXPECT_EQ(outlines_of("https://hexworld.org/board/#5,a1b2 r"), "a1 b2 + unused-text");
    EXPECT_EQ(outlines_of("https://hexworld.org/board/#5,a1 b2 c3"), "a1 + unused-text");
}

TEST(JsonGame, UsesOrReportsEveryKeyThatMatters) {
    for (const char* size :
         {R"("size":2)", R"("boardSize":"2")", R"("board":"2x2")", R"("Board_Size":2)"}) {
        EXPECT_EQ(outlines_of('{' + std::string(size) + R"(,"MOVES":"a1 b1 a2"})"),
                  "a1 b1 a2 | first connection");
    }
    EXPECT_EQ(outlines_of(R"({"size":2,"columns":3,"moves":[]})"), " | bad-size");
    EXPECT_EQ(outlines_of(R"({"size":[2],"moves":[]})"), " | bad-size");
    EXPECT_EQ(outlines_of(R"({"moves":[],"date":"2024-13-45"})"), " | bad-date");
    EXPECT_EQ(outlines_of(R"({"moves":[],"result":"B+"})"), " | unknown-key");
    EXPECT_EQ(outlines_of(R"({"moves":[],"id":7,"comment":"x"})"), "");
    EXPECT_THAT(read_one(R"({"moves":[],"winer":"first"})").findings.at(0).message,
                HasSubstr(R"("winer"; did you mean "winner"?)"));
}

TEST(JsonGame, NothingVanishesBetweenObjects) {
    const std::string game = "{\"moves\":[\"a1\"]}\n";
    EXPECT_EQ(outlines_of(game.substr(1) + game + game.substr(1)), " | syntax / a1 /  | syntax");
    EXPECT_EQ(outlines_of(game + "c3 d4 e5\n" + game), "a1 /  | syntax / a1");
    EXPECT_EQ(outlines_of("Club games\n[" + game + ',' + game + "]\nThe end\n"), "a1 / a1");
}

TEST(JsonGame, WritesTheAgreedKeys) {
    const std::string line =
        R"({"columns":11,"rows":11,"first":"ada","second":"bo","moves":["c2","swap","f6"],)"
        R"("winner":"second","reason":"resignation"})"
        "\n";
    EXPECT_EQ(convert_text(line, {RecordFormat::jsonl}), line);
}

TEST(JsonGame, TakesOtherLayoutsAndGoesOnAfterDamage) {
    EXPECT_EQ(
        outlines_of(
            "[\n  {\n    \"moves\": [\"A1\"], \"first\": \"(;B[}\"\n  },\n  {\"moves\": []}\n]"),
        "a1 / ");
    EXPECT_EQ(outlines_of("{\"moves\":[\"a\n{\"moves\":[}\n{\"moves\":[\"b2\"]}"),
              " | truncated /  | syntax / b2");
    EXPECT_EQ(outlines_of(R"({"moves":["a1"],"winner":"first","reason":"connection"})"),
              "a1 | first connection | result-mismatch");
    EXPECT_EQ(outlines_of(R"({"moves":[7],"winner":"ada"})"), " | bad-move bad-value");
    EXPECT_EQ(outlines_of(R"({"moves":[],"columns":2.5})"), " | bad-size");
    EXPECT_EQ(outlines_of(R"({"moves":[],"winner":"draw"})"), " | draw");
    EXPECT_EQ(outlines_of(R"({"engines":[]})"), "");
}

TEST(Results, AreWrittenAsText) {
    const std::string game = R"((;PB[=a,b]PW[c"d]DT[2024-03]RE[W+];B[a1]))";
    // Files of different releases are matched by this hash, so it must never change.
    const std::string hash = "h75325c28c4da89c552d21b6859401382a706dd2f4d197e6f";
    EXPECT_EQ(convert_text(game, {RecordFormat::csv}),
              R"("'=a,b","c""d","c""d",unknown,11x11,1,,,2024-03,,,,)" + hash + ",,,,,,,\n");
    EXPECT_THAT(convert_text(game, {RecordFormat::pgn}),
                AllOf(HasSubstr("[White \"=a,b\"]\n[Black \"c\\\"d\"]\n[Result \"0-1\"]\n"),
                      EndsWith("[HexPlayHash \"" + hash + "\"]\n\n0-1\n\n")));
}

TEST(Targets, RefuseWhatWouldBecomeAnotherGame) {
    EXPECT_THROW(convert_text("(;PB[a]PW[a]RE[B+])", {RecordFormat::csv}), Error);
    EXPECT_THROW(convert_text("(;RU[free-sides];B[a1])", {RecordFormat::hexworld}), Error);
    EXPECT_THROW(convert_text("(;AB[a1])", {RecordFormat::moves}), Error);
    EXPECT_THROW(convert_text("5x4 a1", {RecordFormat::trmph}), Error);
    EXPECT_THROW(convert_text("30x30 a27", {RecordFormat::hsgf}), Error);
    EXPECT_THROW(convert_text("(;GM[11]PB[a\\]PW[b])", {RecordFormat::hsgf}), Error);
}

} // namespace hexarena::test
