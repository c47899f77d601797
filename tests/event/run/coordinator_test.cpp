#include <gmock/gmock.h>

#include "lib/event/config/run_flags.hpp"
#include "lib/event/run/coordinator.hpp"
#include "lib/event/store/queries.hpp"
#include "tests/support/league.hpp"

namespace hexarena {

/// Answers all that is outstanding at each `collect`, last job first.
class ScriptedExecutor : public Executor {
public:
    using Answer = std::function<std::vector<GameOutcome>(const GameJob&)>;

    explicit ScriptedExecutor(Answer answer) : answer_(std::move(answer)) {}

    std::size_t capacity() const override { return 5; }
    void submit(std::vector<GameJob> jobs) override {
        jobs_.insert(jobs_.begin(), jobs.rbegin(), jobs.rend());
    }
    std::vector<GameOutcome> collect(Seconds) override {
        std::vector<GameOutcome> outcomes;
        for (const GameJob& job : std::exchange(jobs_, {})) {
            std::ranges::copy(answer_(job), std::back_inserter(outcomes));
        }
        return outcomes;
    }
    std::vector<GameId> withdraw(const GameTest&) override { return {}; }
    void cancel() override { jobs_.clear(); }

private:
    Answer answer_;
    std::vector<GameJob> jobs_;
};

GameOutcome resigned(const GameJob& job, Seat winner = Seat::first) {
    return {job.game, PlayedGame{job.terms.opening, {0}, Result{winner, Reason::resignation}}};
}

class Coordination : public testing::Test, public RunObserver {
protected:
    void coordinate(const ScriptedExecutor::Answer& answer, const FailureLimits& patience = {}) {
        const TournamentConfig config = make_config({.engines = {"a=true", "b=true"}, .games = 40});
        Database database(league / "t.db", Database::Access::create);
        TournamentState state = load_state(database);
        const Enrolment enrolment = enrol(config, false, state);
        save_enrolment(database, state, enrolment);
        Schedule schedule(state.ledger, config.rules.format);
        for (const int match : schedule.replan()) {
            save_match(database, match, schedule.ledger().matches()[match]);
        }
        Dispatcher dispatcher(schedule, state.unplayed, state.last_game);
        const JobMaker jobs(config.rules, OpeningBook({}, {}, 1), enrolment.contestants, false);
        ScriptedExecutor executor(answer);
        Coordinator(database, schedule, dispatcher, jobs, executor, {this}, patience).run([] {
            return Interrupts::Request::none;
        });
    }

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override {
        Database second_connection(league / "t.db", Database::Access::read);
        EXPECT_TRUE(!outcome.played || find_game(second_connection, job.game))
            << "announced before it was stored";
        announced += outcome.played ? 1 : 0;
    }

    void on_warning(const std::string& text) override { warnings.push_back(text); }

    test::League league;
    std::vector<std::string> warnings;
    int announced = 0;
};

TEST_F(Coordination, OutcomesThatComeTwiceAndOutOfOrderCountOnceAndInOrder) {
    coordinate([](const GameJob& job) {
        return std::vector{resigned(job), resigned(job), GameOutcome{.game = 9999}};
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

TEST_F(Coordination, AnOutcomeWithAWrongWinnerIsVoidAndTheGameIsPlayedAgain) {
    std::set<GameId> tried;
    coordinate([&](const GameJob& job) {
        return std::vector{
            resigned(job, tried.insert(job.game).second ? Seat::second : Seat::first)};
    });
    EXPECT_EQ(announced, 40);
    EXPECT_THAT(league.games(),
                testing::Each(
                    testing::Field(&GameRecord::result, Result{Seat::first, Reason::resignation})));
}

TEST_F(Coordination, VoidAttemptsAreBoundedNeverScoredAndLeftForTheNextRun) {
    std::map<GameId, int> attempts;
    coordinate([&](const GameJob& job) {
        ++attempts[job.game];
        return std::vector{GameOutcome{.game = job.game, .void_cause = "no memory"}};
    });
    EXPECT_EQ(attempts[1], FailureLimits().attempts);
    EXPECT_LT(attempts.size(), 20U);
    EXPECT_THAT(league.games(), testing::IsEmpty());
    coordinate([](const GameJob& job) { return std::vector{resigned(job)}; });
    EXPECT_EQ(league.games().size(), 40U);
}

TEST_F(Coordination, AnEngineThatNeverStartsIsTriedAfterEachDelayAndThenForfeits) {
    coordinate(
        [&](const GameJob& job) {
            const Seat culprit =
                job.entrants[Seat::first].engine.name == "a" ? Seat::first : Seat::second;
            return std::vector{
                GameOutcome{.game = job.game, .void_cause = "exited", .culprit = culprit}};
        },
        {.attempts = 100,
         .on_failure = OnFailure::forfeit,
         .start_delays = {Seconds(0.1), Seconds(0.2)}});
    using testing::HasSubstr;
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("no games for 0.1 s"),
                                               HasSubstr("no games for 0.2 s"),
                                               HasSubstr("forfeits the rest")));
    Database database(league / "t.db", Database::Access::read);
    EXPECT_TRUE(load_state(database).ledger.roster().left_with(0, WithdrawalTerms::forfeit));
}

} // namespace hexarena
