#pragma once

// Header-only, so that only tests which link the executors need it.

#include "lib/base/os/interrupts.hpp"
#include "lib/event/executors/executor_kinds.hpp"
#include "lib/event/store/database.hpp"

namespace hexarena::test {

/// Answers all that is outstanding at each `collect`, last job first.
class ScriptedExecutor : public Executor {
public:
    using Answer = std::function<std::vector<GameOutcome>(const GameJob&)>;

    /// It takes `at_once` jobs at a time, and no more once it has answered `most`.
    explicit ScriptedExecutor(Answer answer, std::size_t at_once = 5, std::size_t most = SIZE_MAX)
        : answer_(std::move(answer)), at_once_(at_once), left_(most) {}

    /// The choice of executors in which a copy of this one is the default.
    std::vector<ExecutorKind> as_only_kind() const {
        const auto make = [copy = *this](Database&) {
            return std::make_unique<ScriptedExecutor>(copy);
        };
        return {{"scripted", [make](const auto&, const auto&) {
                     return ExecutorPlan{.tries_engines = false, .make = make};
                 }}};
    }

    std::size_t capacity() const override { return std::min(at_once_, left_); }
    void submit(std::vector<GameJob> jobs) override {
        jobs_.insert(jobs_.begin(), jobs.rbegin(), jobs.rend());
    }
    std::vector<GameOutcome> collect(Seconds) override {
        std::vector<GameOutcome> outcomes;
        for (const GameJob& job : std::exchange(jobs_, {})) {
            --left_;
            std::ranges::copy(answer_(job), std::back_inserter(outcomes));
        }
        return outcomes;
    }
    std::vector<GameId> withdraw(const GameTest&) override { return {}; }
    void cancel() override { jobs_.clear(); }

private:
    Answer answer_;
    std::size_t at_once_;
    std::size_t left_;
    std::vector<GameJob> jobs_;
};

/// A game in which the seat to move after the opening, or the other one a move later, resigns.
inline GameOutcome won_by(Seat winner, const GameJob& job) {
    Game game(job.terms.rules, job.terms.opening);
    std::vector<Move> moves = job.terms.opening;
    if (game.seat_to_move() == winner) {
        moves.push_back(Move::stone(game.board().empty_cells().front()));
    }
    PlayedGame played{moves, std::vector<float>(moves.size())};
    played.result = Result{winner, Reason::resignation};
    return {job.game, played};
}

inline Interrupts::Request never_stop() {
    return Interrupts::Request::none;
}

} // namespace hexarena::test
