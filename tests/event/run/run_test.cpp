#include <future>
#include <map>
#include <set>

#include "lib/event/config/config_file.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/formats/league.hpp"
#include "lib/event/run/run.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/league.hpp"
#include "tests/support/scripted_executor.hpp"

namespace hexarena::test {
namespace {

std::vector<GameOutcome> first_seat_wins(const GameJob& job) {
    return {won_by(Seat::first, job)};
}

Seat seat_of_a(const GameJob& job) {
    return job.entrants[Seat::first].engine.name == "a" ? Seat::first : Seat::second;
}

class Runs : public testing::Test, public RunObserver {
protected:
    TournamentStatus play(const ScriptedExecutor::Answer& answer) {
        const PlayOptions options{.database = league / "t.db",
                                  .read_config = [this] { return make_config(flags); },
                                  .executors = ScriptedExecutor(answer).as_only_kind()};
        return hexarena::Run({config, options}, *this, never_stop).play();
    }

    /// Plays while another thread sends these requests. No game ends until all have their reply.
    TournamentStatus play_with(const std::vector<OrganiserRequest>& requests) {
        std::future<void> sending;
        at_start = [&] {
            sending = std::async(std::launch::async, [&] {
                for (const OrganiserRequest& request : requests) {
                    try {
                        replies.push_back(submit(league / "t.db", request, {}));
                    } catch (const UsageError& error) {
                        replies.push_back(std::string("refused: ") + error.what());
                    }
                }
            });
        };
        return play([&](const GameJob& job) {
            return sending.wait_for(Seconds(0.001)) == std::future_status::ready
                       ? first_seat_wins(job)
                       : std::vector{GameOutcome{.game = job.game, .could_not_resume = true}};
        });
    }

    void on_start() override { at_start(); }

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override {
        Database second_connection(league / "t.db", Database::Access::read);
        EXPECT_TRUE(!outcome.played || find_game(second_connection, job.game))
            << "announced before it was stored";
        announced += outcome.played ? 1 : 0;
    }

    void on_warning(const std::string& text) override { warnings.push_back(text); }

    League league;
    RunFlags flags{.engines = {"a=true", "b=true"}, .games = 40};
    TournamentConfig config = make_config(flags);
    std::function<void()> at_start = [] {};
    std::vector<std::string> warnings;
    std::vector<std::string> replies;
    int announced = 0;
};

TEST_F(Runs, OutcomesThatComeTwiceAndOutOfOrderCountOnceAndInOrder) {
    play([](const GameJob& job) {
        return std::vector{won_by(Seat::first, job), won_by(Seat::first, job),
                           GameOutcome{.game = 9999}};
    });
    const std::vector<GameRecord> games = league.games();
    ASSERT_EQ(games.size(), 40U);
    EXPECT_EQ(announced, 40);
    for (std::size_t i = 0; i < games.size(); ++i) {
        EXPECT_EQ(games[i].players[Seat::first], i % 2 == 0 ? "a" : "b");
        EXPECT_EQ(games[i].pair, games[i ^ 1].pair);
        EXPECT_NE(games[i].pair, games[i ^ 2].pair);
    }
}

TEST_F(Runs, AnOutcomeWithAWrongWinnerIsVoidAndTheGameIsPlayedAgain) {
    std::set<GameId> tried;
    play([&](const GameJob& job) {
        GameOutcome outcome = won_by(Seat::first, job);
        outcome.played->result->winner = tried.insert(job.game).second ? Seat::second : Seat::first;
        return std::vector{outcome};
    });
    EXPECT_EQ(announced, 40);
    EXPECT_THAT(league.games(), Each(testing::Field(&GameRecord::result,
                                                    Result{Seat::first, Reason::resignation})));
}

TEST_F(Runs, VoidAttemptsAreBoundedNeverScoredAndLeftForTheNextRun) {
    std::map<GameId, int> attempts;
    play([&](const GameJob& job) {
        ++attempts[job.game];
        return std::vector{GameOutcome{.game = job.game, .void_cause = "no memory"}};
    });
    EXPECT_EQ(attempts[1], FailureLimits().attempts);
    EXPECT_LT(attempts.size(), 20U);
    EXPECT_THAT(league.games(), IsEmpty());
    play([](const GameJob& job) { return std::vector{won_by(Seat::first, job)}; });
    EXPECT_EQ(league.games().size(), 40U);
}

TEST_F(Runs, AnEngineThatBlocksTheLastGamesForfeitsThem) {
    config.on_failure = OnFailure::forfeit;
    config.max_attempts = 1;
    config.rules.format->games = 2;
    const TournamentStatus status = play([](const GameJob& job) {
        return std::vector{
            GameOutcome{.game = job.game, .void_cause = "exited", .culprit = seat_of_a(job)}};
    });
    EXPECT_THAT(warnings, testing::IsSupersetOf(
                              {HasSubstr("no games for 1 s"), HasSubstr("forfeits the rest")}));
    EXPECT_THAT(status.champions, ElementsAre(1));
    EXPECT_EQ(status.events.at(0).kind, EventKind::failure);
    EXPECT_EQ(status.events.at(0).player, "a");
}

TEST_F(Runs, AnEngineIsSuspendedAfterTooManyFaultsAndItsGamesWait) {
    const TournamentStatus status = play([](const GameJob& job) {
        GameOutcome outcome = won_by(other(seat_of_a(job)), job);
        outcome.played->result->reason = Reason::crash;
        outcome.culprit = seat_of_a(job);
        return std::vector{outcome};
    });
    EXPECT_EQ(status.games_played, 10);
    EXPECT_THAT(status.suspended, ElementsAre(Pair(0, "is suspended after 10 faults in a row")));
}

TEST_F(Runs, CarryOutRequestsAndRefuseThoseThatCannotApply) {
    config = make_config({.engines = {"a=true", "b=true", "c=true"}});
    const TournamentStatus status =
        play_with({ResumeRequest(), PauseRequest(), WithdrawRequest{"a", WithdrawalTerms::annul},
                   WithdrawRequest{"d"}, ReinstateRequest{"a"}, ResumeRequest()});
    EXPECT_THAT(replies, ElementsAre("refused: the run is not paused", StartsWith("Paused"),
                                     StartsWith("Withdrew a"), StartsWith("refused: nobody"),
                                     "Reinstated a.", StartsWith("Went on")));
    EXPECT_EQ(status.games_played, 6);
}

TEST_F(Runs, TakeInANewEngine) {
    flags.engines.emplace_back("c=true");
    EXPECT_EQ(play_with({ReloadRequest()}).games_played, 120);
    EXPECT_THAT(replies, ElementsAre("Took in the changed file: c takes part."));
}

TEST_F(Runs, TakeInNothingFromAFileWithOtherRules) {
    flags.engines.emplace_back("c=true");
    flags.board = "7";
    EXPECT_EQ(play_with({ReloadRequest()}).games_played, 40);
    EXPECT_THAT(replies, ElementsAre(HasSubstr("board: was 11x11, is 7x7")));
}

TEST(Requests, TravelWhole) {
    const GameRecord record{
        .players = {{"a", "b"}}, .moves = parse_moves("a1 swap"), .result = Result()};
    for (const OrganiserRequest& request : std::vector<OrganiserRequest>{
             WithdrawRequest{"a", WithdrawalTerms::annul}, ReinstateRequest{"a"},
             ReplayRequest{3, "why"}, ReplayRequest{3, "why", 12},
             ClockRequest{3, "a", {Seconds(-1.5)}}, OverruleRequest{4, "none", "why"},
             EnterRequest{{{record, "(;C[x])", "x.sgf"}}}, PauseRequest{true}, ResumeRequest(),
             ReloadRequest()}) {
        EXPECT_EQ(request_text(parse_request(request_text(request))), request_text(request));
    }
    EXPECT_EQ(
        std::get<OverruleRequest>(parse_request(request_text(OverruleRequest{4, "none", "why"})))
            .game,
        4);
    EXPECT_THROW(parse_request(R"({"request": "replay"})"), Error);
}

TEST(Executors, AnUnknownKindIsRefusedAtItsPlace) {
    const TournamentConfig config = parse_config(R"({"executor": {"kind": "slrum"}, "engines": [
        {"name": "a", "command": "x"}, {"name": "b", "command": "x"}]})",
                                                 "t.json");
    EXPECT_THAT([&] { plan_executor(all_executors(), config, {}); },
                ThrowsMessage<PlacedUsageError>(HasSubstr(R"(did you mean "slurm"?)")));
}

constexpr PerSeat<PlayerId> a_and_b{{0, 1}};
const Encounter their_match{.a = 0, .b = 1};

TEST(FailurePolicy, RestsAnEngineLongerAfterEachFailedStartAndThenGivesUp) {
    FailurePolicy policy({.attempts = 100, .start_delays = {Seconds(1), Seconds(3)}});
    EXPECT_EQ(policy.note_void(1, 0, Seconds(10)).rest, Seconds(1));
    EXPECT_TRUE(policy.has_resting_player(their_match, Seconds(10.5)));
    EXPECT_FALSE(policy.is_due(1, Seconds(10.5)));
    EXPECT_EQ(policy.note_void(2, 0, Seconds(10.5)).rest, std::nullopt)
        << "it was submitted before the rest";
    EXPECT_FALSE(policy.has_resting_player(their_match, Seconds(11)));
    EXPECT_EQ(policy.note_void(1, 0, Seconds(11)).rest, Seconds(3));
    EXPECT_TRUE(policy.note_void(1, 0, Seconds(14)).gives_up_on_engine);
}

TEST(FailurePolicy, AGameThatIsPlayedEndsTheRests) {
    FailurePolicy policy({.start_delays = {Seconds(1)}});
    policy.note_void(1, 0, Seconds(0));
    policy.note_result(1, a_and_b, std::nullopt, true);
    EXPECT_EQ(policy.note_void(2, 0, Seconds(2)).rest, Seconds(1));
}

TEST(FailurePolicy, AbandonsAGameAndStopsTheRunOnlyIfNoEngineIsToBlame) {
    FailurePolicy policy({.attempts = 2, .abandoned_games = 2});
    const auto fail_twice = [&](GameId game, std::optional<PlayerId> unstarted) {
        EXPECT_FALSE(policy.note_void(game, unstarted, {}).abandons_game);
        return policy.note_void(game, unstarted, {});
    };
    EXPECT_TRUE(fail_twice(1, std::nullopt).abandons_game);
    EXPECT_FALSE(fail_twice(2, 1).stops_run);
    EXPECT_THAT(policy.blocked_games(), ElementsAre(Pair(2, 1)));
    EXPECT_TRUE(fail_twice(3, std::nullopt).stops_run);
}

TEST(FailurePolicy, OnlyAGameInWhichAnEngineMovedClearsItsFaults) {
    FailurePolicy policy({.faults_in_a_row = 2});
    EXPECT_FALSE(policy.note_result(1, a_and_b, Seat::first, false));
    EXPECT_FALSE(policy.note_result(2, a_and_b, Seat::second, true));
    EXPECT_FALSE(policy.note_result(3, a_and_b, Seat::first, false));
    EXPECT_TRUE(policy.note_result(4, a_and_b, Seat::second, false));
}

TEST(FailurePolicy, ForgivingEndsASuspensionAndItsDistrust) {
    FailurePolicy policy({});
    policy.distrust(1);
    EXPECT_FALSE(policy.suspend(1));
    EXPECT_TRUE(policy.bars(their_match) && policy.distrusts(their_match));
    policy.forgive(1);
    EXPECT_FALSE(policy.bars(their_match) || policy.distrusts(their_match));
}

} // namespace
} // namespace hexarena::test
