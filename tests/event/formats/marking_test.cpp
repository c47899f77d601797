#include "tests/event/formats/simulation.hpp"
#include "tests/support/harness.hpp"

namespace hexarena::test {
namespace {

/// Players 0 and 1 are references, and 2 and 3 students.
Ledger small_class(Reference easy, Reference hard) {
    Ledger ledger = with_players(4);
    ledger.references = {{0, easy}, {1, hard}};
    return ledger;
}

/// Student 2 wins all its games against 0, and as the first seat against 1. Student 3 wins only as
/// the first seat against 0.
std::optional<Seat> class_oracle(PlayerId first, PlayerId second) {
    const bool student_wins =
        first == 2 || (first == 0 && second == 2) || (first == 3 && second == 0);
    return student_wins == (first >= 2) ? Seat::first : Seat::second;
}

std::map<PlayerId, std::optional<double>> marks_in(const Schedule& schedule) {
    std::map<PlayerId, std::optional<double>> marks;
    for (const Standing& line : standings_of(schedule)) {
        if (line.rank > 0) {
            marks[line.player] = line.mark;
        }
    }
    return marks;
}

TEST(Marks, ComeFromWeightsAndThresholds) {
    for (const auto& [easy, hard, better, worse] :
         std::vector<std::tuple<Reference, Reference, double, double>>{
             {{}, {}, 75, 25},
             {{1}, {2}, 66.7, 16.7},
             {{0}, {5}, 50, 0},
             {{40, 0.5}, {60, 0.75}, 40, 40},
             {{40, 0.51}, {60}, 70, 0}}) {
        Schedule schedule(small_class(easy, hard), format_named("marking", 4));
        EXPECT_THAT(play_out(schedule, class_oracle), SizeIs(16));
        EXPECT_THAT(marks_in(schedule), ElementsAre(Pair(2, better), Pair(3, worse)));
    }
}

TEST(Marks, AreWithheldWhileAStudentHasGamesLeft) {
    Schedule schedule(small_class({}, {1, 0.25}), format_named("marking", 4));
    play_out(schedule, class_oracle, 3);
    EXPECT_THAT(marks_in(schedule), ElementsAre(Pair(2, std::nullopt), Pair(3, std::nullopt)));
}

TEST(Marks, DoNotDependOnWhenAReferenceLeft) {
    for (const auto terms :
         {WithdrawalTerms::stand, WithdrawalTerms::forfeit, WithdrawalTerms::annul}) {
        for (std::size_t played = 0; played <= 16; ++played) {
            Schedule schedule(small_class({}, {}), format_named("marking", 4));
            play_out(schedule, class_oracle, played);
            schedule.withdraw({1}, terms);
            play_out(schedule, class_oracle);
            EXPECT_THAT(marks_in(schedule), ElementsAre(Pair(2, 100), Pair(3, 50)));
        }
    }
}

TEST(Marks, CountOnlyTheGamesThatAllHave) {
    Schedule longer(small_class({}, {}), format_named("marking", 4));
    play_out(longer, class_oracle);
    Schedule shorter(longer.ledger(), format_named("marking", 1));
    shorter.replan();
    EXPECT_THAT(marks_in(shorter), ElementsAre(Pair(2, 100), Pair(3, 50)));
}

} // namespace
} // namespace hexarena::test
