#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/play/referee.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Says its words in turn, and claims that each took the same time.
class ScriptedPlayer : public Player {
public:
    ScriptedPlayer(std::string_view words, double seconds = 0)
        : words_(split_words(words)), spent_(seconds) {}

    void prepare(const Rules&, const TimeControl&) override {}
    Choice choose(const Turn& turn) override {
        limits.push_back(turn.limit.count());
        return {parse_move(words_.at(limits.size() - 1)), spent_};
    }

    std::vector<double> limits;

private:
    std::vector<std::string_view> words_;
    Seconds spent_;
};

GameTerms on_3x3() {
    return {.rules = {.size = {3, 3}}};
}

PlayedGame refereed(const GameTerms& terms, ScriptedPlayer first, ScriptedPlayer second,
                    const Adjudication& adjudicate = {}) {
    return referee_game(terms, {{&first, &second}}, adjudicate);
}

TEST(Referee, EndsAtTheFirstConnectionWithoutAskingAgain) {
    const PlayedGame game = refereed(on_3x3(), {"a1 a2 a3"}, {"b1 b2"});
    EXPECT_EQ(game.result, (Result{Seat::first, Reason::connection}));
    EXPECT_EQ(to_string(game.moves), "a1 b1 a2 b2 a3");
}

TEST(Referee, OffersTheSwapAfterAOneMoveOpening) {
    GameTerms terms = on_3x3();
    terms.opening = parse_moves("b1");
    const PlayedGame game = refereed(terms, {"a1 c1", 1}, {"swap b2 c2", 2});
    EXPECT_EQ(game.result, (Result{Seat::second, Reason::connection}));
    EXPECT_THAT(game.seconds, ElementsAre(0, 2, 1, 2, 1, 2));
}

TEST(Referee, AnIllegalMoveLosesAndIsNotRecorded) {
    const PlayedGame game = refereed(on_3x3(), {"a1 b1"}, {"b1"});
    EXPECT_EQ(game.result, (Result{Seat::second, Reason::illegal_move}));
    EXPECT_EQ(game.detail, "played b1, which is already occupied");
    EXPECT_EQ(game.moves.size(), 2U);
}

TEST(Referee, AppliesThePassPolicy) {
    GameTerms terms = on_3x3();
    EXPECT_EQ(refereed(terms, {"a1"}, {"pass"}).result,
              (Result{Seat::first, Reason::illegal_move}));
    terms.pass = PassPolicy::resign;
    EXPECT_EQ(refereed(terms, {"a1"}, {"pass"}).result, (Result{Seat::first, Reason::resignation}));
    terms.pass = PassPolicy::allow;
    EXPECT_EQ(refereed(terms, {"a1 a2 a3"}, {"pass pass"}).result,
              (Result{Seat::first, Reason::connection}));
    EXPECT_FALSE(refereed(terms, {"a1 pass"}, {"pass"}).result);
}

TEST(Referee, ClocksStayWithTheSeatAcrossASwap) {
    GameTerms terms = on_3x3();
    terms.time = {{parse_time_control("100"), parse_time_control("10+1")}};
    terms.margin = Seconds(0);
    ScriptedPlayer first("b1 a1 resign", 7);
    ScriptedPlayer second("swap b2", 3);
    referee_game(terms, {{&first, &second}});
    EXPECT_THAT(first.limits, ElementsAre(100, 93, 86));
    EXPECT_THAT(second.limits, ElementsAre(10, 8));
}

TEST(Referee, GoesOnFromSavedMovesWithTheirClocksAndTheUnfinishedThought) {
    GameTerms terms = on_3x3();
    terms.time = {{parse_time_control("100+1"), parse_time_control("10/move")}};
    terms.margin = Seconds(0);
    const PlayedGame saved{
        .moves = parse_moves("b1 swap"), .seconds = {30, 4}, .thinking = Seconds(20)};
    ScriptedPlayer first("a1 c1", 7);
    ScriptedPlayer second("b2 c2", 3);
    const PlayedGame game = referee_game(terms, {{&first, &second}}, {}, saved, nullptr);
    EXPECT_EQ(to_string(game.moves), "b1 swap a1 b2 c1 c2");
    EXPECT_THAT(game.seconds, ElementsAre(30, 4, 27, 3, 7, 3));
    EXPECT_THAT(first.limits, ElementsAre(51, 45));
    EXPECT_THAT(second.limits, ElementsAre(10, 10));
}

TEST(Referee, OnlyTimeLosesAtAPlayersFirstTurnAfterSavedMoves) {
    GameTerms terms = on_3x3();
    terms.time[Seat::first] = parse_time_control("10");
    const auto resumed = [&](ScriptedPlayer first, ScriptedPlayer second) {
        const PlayedGame saved{parse_moves("a1 b1"), {6, 0}};
        return referee_game(terms, {{&first, &second}}, {}, saved, nullptr).result;
    };
    EXPECT_THROW(resumed({"b1"}, {"b2"}), CannotResume);
    EXPECT_THROW(resumed({"a2"}, {"a1"}), CannotResume);
    EXPECT_EQ(resumed({"a2 b1"}, {"b2"}), (Result{Seat::second, Reason::illegal_move}));
    EXPECT_EQ(resumed({"a2", 5}, {"b2"}), (Result{Seat::second, Reason::time}));
}

TEST(Referee, ALateWinningMoveLosesOnTime) {
    GameTerms terms = on_3x3();
    terms.time[Seat::first] = parse_time_control("10");
    EXPECT_EQ(refereed(terms, {"a1 a2 a3", 3.5}, {"b1 b2"}).result,
              (Result{Seat::second, Reason::time}));
    terms.margin = Seconds(1);
    EXPECT_EQ(refereed(terms, {"a1 a2 a3", 3.5}, {"b1 b2"}).result,
              (Result{Seat::first, Reason::connection}));
}

TEST(Referee, TheMarginCannotBeSpentAgainOnEveryMove) {
    GameTerms terms = on_3x3();
    terms.time[Seat::first] = parse_time_control("0.5");
    terms.margin = Seconds(1);
    EXPECT_EQ(refereed(terms, {"a1 a2 a3", 0.9}, {"b1 b2"}).result,
              (Result{Seat::second, Reason::time}));
}

TEST(Referee, TheMoveTimeoutBoundsEveryMoveAndItsDefaultYieldsToAClock) {
    GameTerms terms = on_3x3();
    EXPECT_EQ(refereed(terms, {"a1", 601}, {""}).result, (Result{Seat::second, Reason::time}));
    terms.time[Seat::first] = parse_time_control("1800");
    EXPECT_EQ(refereed(terms, {"a1", 601}, {"resign"}).result->winner, Seat::first);
    terms.move_timeout[Seat::first] = Seconds(30);
    EXPECT_EQ(refereed(terms, {"a1", 31}, {""}).result, (Result{Seat::second, Reason::time}));
}

TEST(Referee, InBecksHexABadFirstStoneIsTheSecondSeatsFault) {
    GameTerms terms = on_3x3();
    terms.rules.variant.beck = true;
    EXPECT_EQ(refereed(terms, {""}, {"d9"}).result, (Result{Seat::first, Reason::illegal_move}));
}

TEST(Referee, TellsAForbiddenPassFromOtherIllegalMoves) {
    EXPECT_EQ(refereed(on_3x3(), {"a1"}, {"pass"}).fault, FaultKind::forbidden_pass);
    EXPECT_EQ(refereed(on_3x3(), {"a1"}, {"a1"}).fault, FaultKind::other);
}

TEST(Referee, TellsTheAdjudicationHowLongEachMoveTook) {
    GameTerms terms = on_3x3();
    terms.opening = parse_moves("c1");
    ScriptedPlayer first("b2", 2);
    ScriptedPlayer second("a1", 0.5);
    std::vector<double> told;
    const TimedAdjudication adjudicate = [&](const Game&, Seconds last_move) {
        told.push_back(last_move.count());
        return told.size() == 3 ? std::optional(Seat::first) : std::nullopt;
    };
    referee_game(terms, {{&first, &second}}, adjudicate, std::nullopt, nullptr);
    EXPECT_EQ(told, (std::vector{0.0, 0.5, 2.0}));
}

TEST(Referee, AdjudicatesBetweenMoves) {
    const PlayedGame game = refereed(on_3x3(), {"b2"}, {"a1"}, [](const Game& position) {
        return position.moves().size() == 2 ? std::optional(Seat::first) : std::nullopt;
    });
    EXPECT_EQ(game.result, (Result{Seat::first, Reason::adjudication}));
}

TEST(TimeControl, ReadsAndWritesEveryForm) {
    for (const char* text : {"none", "300", "60+0.5", "5/move", "600+30/move", "600+30/5"}) {
        EXPECT_EQ(to_string(parse_time_control(text)), text);
    }
    EXPECT_EQ(parse_time_control("600+30/5"),
              (TimeControl{Seconds(600), Seconds(0), Seconds(30), 5}));
    for (const char* text :
         {"", "0", "-5", "0+1", "nan", "inf", "1+", "a+b", "5/0", "5/1+2", "1:30"}) {
        EXPECT_THROW(parse_time_control(text), UsageError) << text;
    }
}

TEST(TimeControl, AByoyomiPeriodOfNoTimeIsSuddenDeath) {
    EXPECT_EQ(parse_time_control("60+0/3"), parse_time_control("60"));
    EXPECT_THROW(parse_time_control("60+0/0"), UsageError);
}

TEST(Clock, AddsTheIncrementAfterTheMove) {
    Clock clock(parse_time_control("10+2"));
    EXPECT_EQ(clock.allowance(), Seconds(10));
    clock.charge(Seconds(3));
    EXPECT_EQ(clock.allowance(), Seconds(9));
}

TEST(Clock, AFixedTimeAMoveCannotBeSaved) {
    Clock clock(parse_time_control("5/move"));
    clock.charge(Seconds(1));
    EXPECT_EQ(clock.allowance(), Seconds(5));
    EXPECT_EQ(clock.moves_due(), 1);
}

TEST(Clock, ByoyomiTakesWhatMainTimeLacksAndRenewsAfterItsMoves) {
    Clock clock(parse_time_control("10+6/2"));
    EXPECT_EQ(clock.allowance(), Seconds(16));
    EXPECT_EQ(clock.moves_due(), 0);
    clock.charge(Seconds(12));
    EXPECT_EQ(clock.allowance(), Seconds(4));
    EXPECT_EQ(clock.moves_due(), 1);
    clock.charge(Seconds(3));
    EXPECT_EQ(clock.shown(), Seconds(6));
    EXPECT_EQ(clock.moves_due(), 2);
}

} // namespace
} // namespace hexarena
