#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "lib/base/core/error.hpp"
#include "lib/web/report/report.hpp"

namespace hexarena {
namespace {

using testing::HasSubstr;

class Report : public testing::Test {
protected:
    void add_win(const std::string& winner, const std::string& loser, const char* moves) {
        const GameRecord record{.rules = {.size = {3, 3}},
                                .players = {{winner, loser}},
                                .moves = parse_moves(moves),
                                .result = Result{Seat::first, Reason::resignation},
                                .event = "Club night"};
        ASSERT_TRUE(read.results.add(record));
        digest.add(record, read.results.games().back(), true);
    }

    ReadResults read;
    GameDigest digest{2};
};

TEST_F(Report, CountsEveryGameAndKeepsOnlyTheLatest) {
    add_win("ada", "bo", "a1 swap");
    add_win("ada", "bo", "a1 b2");
    add_win("bo", "ada", "b2");
    const FirstMoveCounts a1 = digest.boards().at("3x3").first_moves[0];
    EXPECT_EQ(a1.games, 2);
    EXPECT_EQ(a1.swaps, 1);
    EXPECT_EQ(digest.kept().front().number, 2);
    EXPECT_THAT(make_report(read, digest), HasSubstr("Lists the last 2 games of 3 rated games"));
}

TEST_F(Report, IsTitledAfterTheEventUnlessATitleIsGiven) {
    add_win("ada", "bo", "a1");
    EXPECT_THAT(make_report(read, digest), HasSubstr("<title>Club night</title>"));
    EXPECT_THAT(make_report(read, digest, {}, {.title = "A & B"}),
                HasSubstr("<title>A &amp; B</title>"));
}

TEST_F(Report, ANameCannotBecomeMarkup) {
    add_win("</script><b>", "bo", "a1");
    const std::string page = make_report(read, digest);
    EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003cb>)"));
    EXPECT_THAT(page, testing::Not(HasSubstr("</script><b>")));
}

TEST_F(Report, CanBeAbandonedFromItsProgressCallback) {
    add_win("ada", "bo", "a1");
    EXPECT_THROW(make_report(read, digest, {}, {.on_progress = [] { throw Error("stop"); }}),
                 Error);
}

} // namespace
} // namespace hexarena
