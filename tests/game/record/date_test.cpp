#include <chrono>

#include <gtest/gtest.h>

#include "lib/game/record/date.hpp"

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
    EXPECT_EQ(parse_date("2024-02-09")->last_day(), 2024y / 2 / 9);
    EXPECT_EQ(parse_date("2024-02")->last_day(), 2024y / 2 / 29);
    EXPECT_EQ(parse_date("2024")->last_day(), 2024y / 12 / 31);
    for (const char* bad :
         {"", "0000", "20240209", "2023-02-29", "2024-00", "2024-002", "2024-1-100"}) {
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
        EXPECT_EQ(parse_spreadsheet_date(text, DateOrder::unknown), third_of_february) << text;
    }
    EXPECT_EQ(parse_spreadsheet_date("03/02/2024", DateOrder::day_first), third_of_february);
    EXPECT_EQ(parse_spreadsheet_date("02/03/2024", DateOrder::month_first), third_of_february);
    EXPECT_EQ(parse_spreadsheet_date("03/02/2024", DateOrder::unknown), std::nullopt);
    EXPECT_EQ(parse_spreadsheet_date("03/02/24", DateOrder::day_first), std::nullopt);
}

} // namespace
} // namespace hexarena
