#include <deque>
#include <stdexcept>
#include <utility>

#include "lib/event/executors/executor.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {
namespace {

/// Answers each call of `collect` with the next list of outcomes.
class ScriptedExecutor final : public Executor {
public:
    explicit ScriptedExecutor(std::deque<std::vector<GameOutcome>> script)
        : script_(std::move(script)) {}

    std::size_t capacity() const override { return 1; }
    void submit(std::vector<GameJob> jobs) override { submitted += jobs.size(); }
    std::vector<GameOutcome> collect(Seconds /*timeout*/) override {
        std::vector<GameOutcome> outcomes = script_.at(0);
        script_.pop_front();
        return outcomes;
    }
    std::vector<GameId> withdraw(const GameTest& /*selected*/) override { return {}; }
    void cancel() override {}

    std::size_t submitted = 0;

private:
    std::deque<std::vector<GameOutcome>> script_;
};

/// A game of one move on a board of one cell, which only the first seat can have won.
GameOutcome won_by(Seat winner, GameId game, const char* host) {
    return {.game = game,
            .played = PlayedGame{parse_moves("a1"), {0}, Result{winner, Reason::connection}},
            .host = host};
}

TEST(PlayInOrder, GivesEachOutcomeOnceInOrderAndVoidsAFlawedGame) {
    ScriptedExecutor executor(
        {{won_by(Seat::first, 3, "early")},
         {},
         {won_by(Seat::first, 1, "once"), won_by(Seat::first, 3, "twice")},
         {won_by(Seat::first, 1, "twice"), won_by(Seat::second, 2, "flawed")}});
    const GameTerms terms{.rules = {.size = {1, 1}}};
    std::vector<std::string> taken;
    int waits = 0;
    play_in_order(
        executor,
        {{.game = 1, .terms = terms}, {.game = 2, .terms = terms}, {.game = 3, .terms = terms}},
        [&](const GameJob& job, const GameOutcome& outcome) {
            taken.push_back(std::to_string(job.game) + ' ' + outcome.host +
                            (outcome.played ? "" : " void"));
        },
        [&] { ++waits; });
    EXPECT_THAT(taken, ElementsAre("1 once", "2 flawed void", "3 early"));
    EXPECT_EQ(executor.submitted, 3U);
    EXPECT_EQ(waits, 4);
}

std::string flaw_in(std::string_view moves, std::optional<Result> result) {
    const GameJob job{.terms = {.rules = {.size = {2, 2}}, .opening = parse_moves("a1")}};
    const std::vector<Move> line = parse_moves(moves);
    return find_flaw(job, {line, std::vector<float>(line.size()), result}).value_or("");
}

TEST(Verify, AcceptsOnlyWhatTheRefereeCouldHaveProduced) {
    const std::string misfit = "its result does not fit its moves";
    EXPECT_EQ(flaw_in("a1 b1 a2", Result{Seat::first, Reason::connection}), "");
    EXPECT_EQ(flaw_in("a1", Result{Seat::first, Reason::time}), "");
    EXPECT_EQ(flaw_in("a1 b1 a2", Result{Seat::second, Reason::connection}), misfit);
    EXPECT_EQ(flaw_in("a1 b1", Result{Seat::first, Reason::connection}), misfit);
    EXPECT_EQ(flaw_in("a1", Result{Seat::second, Reason::crash}), misfit);
    EXPECT_EQ(flaw_in("a1", Result{Seat::first, Reason::adjudication}), misfit);
    EXPECT_EQ(flaw_in("a1", std::nullopt), misfit);
    EXPECT_EQ(flaw_in("a1 a1", std::nullopt), "move 2, a1, is already occupied");
    EXPECT_EQ(flaw_in("b1", std::nullopt), "it does not start with its opening");
}

} // namespace
} // namespace hexarena
