#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

class Keeper : public testing::Test, protected Sandbox {
protected:
    std::string converted(const std::string& arguments) const {
        std::string out = must_run("hex-record convert " + arguments).out;
        std::erase(out, '\n');
        return out;
    }

    static std::string game(const std::string& root, const std::string& moves = ";B[a1];W[b2]") {
        return "(;FF[4]GM[11]SZ[5]" + root + moves + ')';
    }
};

TEST_F(Keeper, AliasesComeBeforeSelectionAndCopies) {
    write("g", game("PB[ada]PW[bo]RE[B+]") + game("PB[ada2]PW[bo]RE[B+]") +
                   game("PB[cy]PW[ada2]RE[B+]") + game("PB[cy]PW[bo]RE[B+]"));
    const std::string header = "first,second,winner";
    for (const std::string name : {"ada", "ada2"}) {
        EXPECT_EQ(
            converted("g --to csv --unique --alias ada2=ada --player " + name + " | cut -d, -f1-3"),
            header + "ada,bo,ada" + "cy,ada,cy");
        EXPECT_EQ(
            converted("g --to csv --alias ada2=ada --not-player " + name + " | cut -d, -f1-3"),
            header + "cy,bo,cy");
    }
    EXPECT_THAT(converted("g --to sgf --alias ada2=ada"), Not(HasSubstr("ada2")));
    EXPECT_THAT(run("hex-record convert g --to sgf --alias ad=ada").err, HasSubstr("\"ad\""));
}

TEST_F(Keeper, UniqueKeepsEveryCopysCommentsFromFilesAndPipes) {
    const std::string full = game("PB[ada]", ";B[a1]C[Bold.];W[b2]");
    const std::string other = game("PB[bo]");
    write("g", game("PB[ada]") + other + full + game("PB[ada]", ";B[a1]C[!];W[b2]") + full + other);
    for (const std::string source : {"g", "- <g", "<(gzip <g)"}) {
        EXPECT_EQ(converted("--unique --to sgf " + source),
                  other + game("PB[ada]", ";B[a1]C[Bold.!];W[b2]"))
            << source;
    }
    write("bad", game("PB[bo]RE[Draw]") + other);
    EXPECT_EQ(converted("--unique --to sgf bad"), other);
}

TEST_F(Keeper, UniqueJoinsTheMarkupAndVariationsOfCopiesInEitherFormOfSwap) {
    write("g", game("C[Zoë]", ";B[c2];W[swap-sides];W[a2]TR[a3]LB[a1:x]") +
                   game("", ";B[c2];W[swap-pieces];B[b1]TR[e5]LB[a1:y]C[The longest remark.]") +
                   game("", ";B[c2](;W[swap-pieces];B[b1])(;W[c3]C[Or so.];B[d4])"));
    EXPECT_EQ(converted("g --unique --to sgf --set event=Cup"),
              game("C[Zoë]CA[UTF-8]EV[Cup]",
                   ";B[c2](;W[swap-pieces];B[b1]TR[e5][c1]LB[a1:y]C[The longest remark.LB: a1:x])"
                   "(;W[c3]C[Or so.];B[d4])"));
}

TEST_F(Keeper, UniqueJoinsANamedAndAnUnnamedCopyAndKeepsWhatEachHad) {
    const std::string named = game("PB[ada]PW[bo]DT[2024-05]");
    const std::string unnamed = game("RE[W+Resign]DT[2024-05-04]", ";B[a1]C[Bold.];W[b2]");
    for (const std::string& text : {named + unnamed, unnamed + named + game("PB[ada]PW[?]")}) {
        write("g", text);
        for (const std::string selection : {"", " --player bo"}) {
            EXPECT_THAT(converted("g --unique --to sgf" + selection),
                        AllOf(HasSubstr("PB[ada]PW[bo]"), HasSubstr("RE[W+Resign]"),
                              HasSubstr("DT[2024-05-04]"), EndsWith(";B[a1]C[Bold.];W[b2])"),
                              Not(HasSubstr(")("))));
        }
        EXPECT_THAT(must_run("hex-rate table g --unique --format csv | cut -d, -f2,5,6").out,
                    EndsWith("\nbo,1,1\nada,1,0\n"));
    }
    write("list", "5x5 a1 b2\n");
    write("g", game("PB[ada]PW[bo]RE[B+]"));
    EXPECT_EQ(converted("list g --unique --to csv | cut -d, -f1-3"),
              "first,second,winnerada,bo,ada");
}

TEST_F(Keeper, UniqueJoinsNoCopyThatMayBeAnotherGame) {
    const std::string named = game("PB[ada]PW[bo]RE[B+]RO[1]");
    for (const std::string& others :
         {game("RE[W+]"), game("PB[cy]"), game("RO[2]"), game("") + game("PB[cy]PW[di]"),
          game("DT[2023]") + game("DT[2024]"), game("PB[ada]PW[bo]RE[B+]")}) {
        write("g", named + others);
        EXPECT_EQ(converted("g --unique --to sgf"), named + others);
    }
    write("g", game("PB[ada]") + game("PW[ada]"));
    EXPECT_EQ(converted("g --unique --to sgf"), game("PB[ada]") + game("PW[ada]"));
}

TEST_F(Keeper, AMergedArchiveRemembersItsFilesButNoFolderAboveThem) {
    must_run("mkdir -p private/club elsewhere");
    write("private/club/a.sgf", game("PB[cy]", ";B[c3]") + game("PB[ada]"));
    write("private/b.txt", "5x5 a1 b2\n");
    for (const std::string format : {"sgf", "jsonl --metadata"}) {
        must_run("cd elsewhere; hex-record convert ../private/club $PWD/../private/b.txt --to sgf |"
                 "hex-record convert - --to " +
                 format + " >../all; cd ..; hex-record convert all all --unique --to sgf >again");
        EXPECT_THAT(must_run("cat all").out, Not(HasSubstr("private")));
        EXPECT_THAT(must_run("hex-record duplicates all --format csv | cut -d, -f4-").out,
                    EndsWith("all,2,ada,,club/a.sgf,2\nall,3,,,b.txt,1\n"));
        EXPECT_THAT(must_run("hex-analyze review all --estimate 0 --effort 0").out,
                    HasSubstr("club/a.sgf"));
        EXPECT_THAT(must_run("hex-analyze review all --game 3 --estimate 0 --format json").out,
                    HasSubstr(R"("source":"b.txt","source_game":1)"));
        EXPECT_THAT(must_run("cat again").out, HasSubstr("HXF[club/a.sgf]HXN[1]"));
    }
    EXPECT_THAT(converted("private --to sgf"), HasSubstr("HXF[private/club/a.sgf]HXN[2]"));
    EXPECT_THAT(converted("private/b.txt --to sgf"), Not(HasSubstr("HXF")));
}

TEST_F(Keeper, MinRatingTakesTheGamesOfTwoStrongPlayersWhateverElseIsSelected) {
    std::string text =
        game("PB[ada]PW[bo]RE[B+]EV[final]") + game("PB[bo]PW[ada]RE[B+]", ";B[c3];W[a1]");
    for (int round = 0; round < 6; ++round) {
        const std::string moves = fmt::format(";B[{}{}];W[e5]", "ab"[round % 2], round / 2 + 1);
        text += game("PB[ada]PW[cy]RE[B+]EV[final]", moves) + game("PB[di]PW[bo]RE[W+]", moves);
    }
    write("g", text + game("PB[ada]PW[new]"));
    for (const std::string source : {"g", "- <g"}) {
        EXPECT_EQ(converted("--min-rating 50 --to moves " + source), "5x5 a1 b25x5 c3 a1");
    }
    EXPECT_EQ(converted("g --min-rating 50 --event final --to moves"), "5x5 a1 b2");
    EXPECT_THAT(must_run("hex-analyze openings g --min-rating 50 --format csv").out,
                AllOf(HasSubstr("\nc3,1,"), Not(HasSubstr("\nb1,"))));
    EXPECT_THAT(must_run("hex-rate table g --anchor ada=2000 --min-rating 1900").out,
                HasSubstr("2 games, 2 players"));
    EXPECT_THAT(run("hex-record convert g --min-rating 2000 --to moves").err,
                AllOf(HasSubstr("ratings run from -"), HasSubstr("0 of 4 players")));
}

TEST_F(Keeper, SetEditsAndKeepsAllElse) {
    const std::string moves = ";B[a1]C[Bold.](;W[b2]LB[c3:x])(;W[c3])";
    write("g", game("PB[ada]EV[Old]RO[2]ZZ[kept]", moves));
    EXPECT_EQ(converted("g --to sgf --event old --set 'event=Cup [A]' --set round= "
                        "--set date=2024-05 --set PW=Zoë"),
              game("PB[ada]ZZ[kept]DT[2024-05]EV[Cup [A\\]]PW[Zoë]CA[UTF-8]", moves));
    EXPECT_THAT(converted("g --to jsonl --metadata --set first=cy --set name=final"),
                AllOf(HasSubstr(R"("first":"cy")"), HasSubstr(R"("name":"final")")));
    for (const std::string edit : {"date=2024-13-45", "evnt=x", "event"}) {
        EXPECT_EQ(run("hex-record convert g --to sgf --set " + edit).status, 2) << edit;
    }
}

TEST_F(Keeper, SelectsByPosition) {
    write("g", "5x5 a1 b2 c2\n5x5 c4 d4 e5 a1\n5x5 b2 a1 c2\n");
    EXPECT_EQ(converted("g --to moves --position 'C2, b2, a1'"), "5x5 a1 b2 c2"
                                                                 "5x5 c4 d4 e5 a1");
    EXPECT_EQ(run("hex-record convert g --to moves --position 'a1 hello'").status, 2);
}

TEST_F(Keeper, AnEmptyGameSurvivesAMoveList) {
    write("g", game("", "") + "(;GM[11];B[k11])(;GM[11])(;GM[11];B[a1])");
    EXPECT_EQ(converted("g --to moves | hex-record convert - --to jsonl"),
              converted("g --to jsonl"));
}

TEST_F(Keeper, DrawsMarkupWhereTheStonesAre) {
    // After a swap of sides, marks are reflected as the stones are.
    write("sides", game("", ";B[c2]LB[a1:early];W[swap-sides];W[a3]LB[a4:<x>]TR[a3]AR[a1:a5]"));
    write("pieces", game("", ";B[c2];W[swap-pieces];B[c1]LB[d1:<x>]TR[c1]AR[a1:e1]"));
    const std::string svg = must_run("hex-record render sides").out;
    EXPECT_EQ(svg, must_run("hex-record render pieces").out);
    EXPECT_THAT(svg, AllOf(HasSubstr(">&lt;x&gt;<"), HasSubstr("<path"), Not(HasSubstr("early"))));
    EXPECT_THAT(must_run("hex-record render sides --move 1").out, HasSubstr(">early<"));
    EXPECT_THAT(must_run("hex-record render sides --no-markup").out, Not(HasSubstr("<path")));
}

TEST_F(Keeper, NumbersARangeOfMoves) {
    write("g", "5x5 a1 b1 c1 pass d1 e1");
    EXPECT_EQ(must_run("hex-record render g --moves 3-5 --no-coordinates | "
                       "sed -n 's/^<text[^>]*>\\(.*\\)<.text>/\\1/p'")
                  .out,
              "3\n5\nMoves 3 to 5; passes: 4\n");
    for (const std::string range : {"5-3", "0-2", "2-9", "x", "7-"}) {
        EXPECT_EQ(run("hex-record render g --moves " + range).status, 2) << range;
    }
}

TEST_F(Keeper, WritesAPngUnderThatName) {
    const Ran without = run("PATH=/nowhere $(command -v hex-record) render --board 3 -o x.png");
    EXPECT_EQ(without.status, 1);
    EXPECT_THAT(without.err, HasSubstr("needs rsvg-convert"));
    EXPECT_EQ(run("hex-record render --board 3 -o x.jpg").status, 2);
    EXPECT_TRUE(std::filesystem::is_empty(path()));
    if (run("command -v rsvg-convert").status != 0) {
        GTEST_SKIP() << "rsvg-convert is not installed";
    }
    must_run("hex-record render --board 3 -o x.PNG");
    EXPECT_THAT(read("x.PNG"), StartsWith("\x89PNG\r\n"));
}

} // namespace
} // namespace hexarena::test
