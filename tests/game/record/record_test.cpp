#include <chrono>

#include "lib/game/record/conduct.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/identity.hpp"
#include "tests/game/record/club_game.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

using namespace std::chrono_literals;

TEST(Dates, AreCheckedAndUnderstood) {
    for (const char* good :
         {"2024", "2024-02-29", "1996-05-06,07,08", "1996-05,06", "1996-12-27,1997-01-03,02-01"}) {
        EXPECT_TRUE(is_date_list(good)) << good;
    }
    for (const char* bad : {"", "24-01-01", "2024-13", "2024/01/01", "2024,05", "2024-04-30,31"}) {
        EXPECT_FALSE(is_date_list(bad)) << bad;
    }
    EXPECT_EQ(first_date("2009/5/12 10:00"), "2009-05-12");
    EXPECT_EQ(first_date("2009.05.xx"), "2009-05");
    EXPECT_EQ(first_date("01/02/2024"), std::nullopt);
}

TEST(Dates, KeepThePrecisionOfTheRecord) {
    EXPECT_EQ(parse_date(" 2024.2.9, at noon"), (Date{2024y / 2 / 9, DatePrecision::day}));
    EXPECT_EQ(parse_date("2024-02"), (Date{2024y / 2 / 1, DatePrecision::month}));
    EXPECT_EQ(parse_date("2024.??.??"), (Date{2024y / 1 / 1, DatePrecision::year}));
    for (const char* month : {"2024 Feb", "2024年2月", "2024-02 10:00", "2024-02,03"}) {
        EXPECT_EQ(first_date(month), "2024-02") << month;
    }
    EXPECT_EQ(parse_date("2024-02-09")->last_day(), 2024y / 2 / 9);
    EXPECT_EQ(parse_date("2024-02")->last_day(), 2024y / 2 / 29);
    EXPECT_EQ(parse_date("2024")->last_day(), 2024y / 12 / 31);
    for (const char* bad : {"", "0000", "20240209", "2023-02-29", "2024-00", "2024-002",
                            "2024-1-100", "2024 spring", "2024-02 or so", "2024 Feb 30"}) {
        EXPECT_EQ(parse_date(bad), std::nullopt) << bad;
    }
}

TEST(Dates, AreWrittenForIsoAndPgn) {
    EXPECT_EQ(to_string(Date{987y / 6 / 5}), "0987-06-05");
    EXPECT_EQ(to_pgn_date(parse_date("2024-2-9")), "2024.02.09");
    EXPECT_EQ(to_pgn_date(parse_date("2024-02")), "2024.02.??");
    EXPECT_EQ(to_pgn_date(std::nullopt), "????.??.??");
    EXPECT_TRUE(is_iso_date("2024-02"));
    EXPECT_FALSE(is_iso_date("2024-2"));
    EXPECT_FALSE(is_iso_date("2024-02-09 10:00"));
}

TEST(Dates, OfSpreadsheetsAreReadOnlyWhereTheirOrderIsKnown) {
    const Date third_of_february{2024y / 2 / 3};
    for (const char* text : {"2024/2/3", "3.2.2024", "3-Feb-2024", "February 3rd, 2024"}) {
        EXPECT_EQ(parse_date(text, DateOrder::unknown), third_of_february) << text;
    }
    EXPECT_EQ(parse_date("03/02/2024", DateOrder::day_first), third_of_february);
    EXPECT_EQ(parse_date("02/03/2024", DateOrder::month_first), third_of_february);
    EXPECT_EQ(parse_date("03/02/2024", DateOrder::unknown), std::nullopt);
    EXPECT_EQ(parse_date("03/02/24", DateOrder::day_first), std::nullopt);
}

TEST(Identity, TellsARepeatedGameFromARepeatedRecord) {
    GameRecord again = club_game();
    again.seconds = {1, 2, 3};
    EXPECT_EQ(identity_of(again), identity_of(club_game()));
    again.name = "game 2";
    EXPECT_NE(identity_of(again), identity_of(club_game()));
    again.moves = parse_moves("d4 swap d3");
    EXPECT_EQ(line_of_play(again), line_of_play(club_game()));
    again.moves = parse_moves("d4 swap a3");
    EXPECT_NE(line_of_play(again), line_of_play(club_game()));
}

TEST(DuplicateFinder, SaysHowEachGameRelatesToTheFirstOfItsGroup) {
    DuplicateFinder finder;
    auto add = [&, number = 0](const char* first, const char* moves) mutable {
        finder.add(
            {.rules = {.size = {3, 3}}, .players = {{first, "bo"}}, .moves = parse_moves(moves)},
            "games.sgf", ++number);
    };
    add("ada", "a1 b1");
    add("ada", "b2 b1");
    add("ada", "a1 b1");
    add("cy", "a1 b1");
    add("di", "c3 b3");
    using testing::_;
    using testing::FieldsAre;
    EXPECT_THAT(
        finder.take_groups(),
        ElementsAre(testing::Field(
            &DuplicateGroup::games,
            ElementsAre(FieldsAre(_, 1, _, "original", _), FieldsAre(_, 3, _, "same record", _),
                        FieldsAre(_, 4, _, "same moves", _), FieldsAre(_, 5, _, "rotated", _)))));
}

Conduct conduct_in(const GameRecord& record, Seat seat) {
    Conduct conduct;
    conduct.add(summarise(record), seat);
    return conduct;
}

TEST(Conduct, CountsOnlyWhatAPlayerChose) {
    GameRecord game{.moves = parse_moves("a1 swap b2 c3 d4"),
                    .result = Result{Seat::first, Reason::time},
                    .opening_length = 1,
                    .seconds = {0, 1, 2, 4, 8}};
    EXPECT_EQ(conduct_in(game, Seat::first).moves, 2);
    EXPECT_EQ(conduct_in(game, Seat::first).seconds, 10);
    EXPECT_EQ(conduct_in(game, Seat::first).time_losses(), 0);
    EXPECT_EQ(conduct_in(game, Seat::second).time_losses(), 1);
    EXPECT_EQ(conduct_in(game, Seat::second).swaps, 1);
    game.opening_length = 2;
    EXPECT_EQ(conduct_in(game, Seat::second).swap_chances, 0);
    game.opening_length = 0;
    game.rules.variant.beck = true;
    EXPECT_EQ(conduct_in(game, Seat::second).moves, 3);
    game.seconds.clear();
    EXPECT_EQ(conduct_in(game, Seat::second).moves, 0);
}

} // namespace
} // namespace hexarena
