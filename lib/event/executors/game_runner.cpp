#include "lib/event/executors/game_runner.hpp"

#include <exception>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/os/host.hpp"
#include "lib/search/adjudicator.hpp"

namespace hexarena {

GameRunner::GameRunner(const Cancellation& cancellation, Player* human, ProcessorQueue* queue)
    : engines_(cancellation, transcript_), cancellation_(cancellation), human_(human),
      queue_(queue), host_(host_name()) {}

GameOutcome GameRunner::play(const GameJob& job, LiveGame* live) {
    GameOutcome outcome{.game = job.game, .host = host_};
    transcript_.restart();
    if (live != nullptr && job.keep_transcript) {
        transcript_.copy_to([live](std::string_view text) { live->add_to_transcript(text); });
    }
    try {
        attempt(job, live, outcome);
    } catch (const std::exception& error) {
        for (const Seat seat : both_seats) {
            engines_.kill(engines_.find(job, seat));
        }
        if (dynamic_cast<const Cancelled*>(&error) != nullptr) {
            transcript_.copy_to(nullptr);
            throw;
        }
        outcome.void_cause = to_valid_utf8(error.what());
    }
    for (const Seat seat : both_seats) {
        RunningEngine* engine = engines_.find(job, seat);
        if (engine == nullptr) {
            continue;
        }
        constexpr std::size_t longest_stray_text = 200;
        outcome.stray_text[seat] =
            to_valid_utf8(engine->stray_text().substr(0, longest_stray_text));
        outcome.usage[seat] = engine->take_usage();
        if (outcome.culprit == seat) {
            outcome.error_tail = to_valid_utf8(engine->error_tail());
        }
        if (job.entrants[seat].keeps_errors) {
            outcome.kept_errors[seat] = to_valid_utf8(engine->error_tail());
            engine->forget_errors();
        }
        if (outcome.culprit == seat) {
            engines_.kill(engine);
        } else if (job.entrants[seat].restart) {
            engines_.quit(engine);
        }
    }
    transcript_.copy_to(nullptr);
    if (job.keep_transcript || outcome.culprit || !outcome.played) {
        outcome.transcript = to_valid_utf8(transcript_.text());
    }
    return outcome;
}

void GameRunner::attempt(const GameJob& job, LiveGame* live, GameOutcome& outcome) {
    PerSeat<Player*> players;
    for (const Seat seat : both_seats) {
        try {
            players[seat] = &prepare(job, seat);
        } catch (const PlayerFault& fault) {
            outcome.void_cause = to_valid_utf8(fault.what());
            outcome.culprit = seat;
            return;
        }
    }
    PerSeat<std::optional<QueuedEngine>> queued;
    for (const Seat seat : both_seats) {
        // An engine without a clock queues too, since it could hold up one that has a clock.
        const bool has_clock =
            job.terms.time[seat].is_limited() || job.terms.time[other(seat)].is_limited();
        if (RunningEngine* engine =
                queue_ != nullptr && has_clock ? engines_.find(job, seat) : nullptr) {
            players[seat] = &queued[seat].emplace(*engine, *queue_, cancellation_);
        }
    }
    ProportionalAdjudicator proportional(job.solver_share);
    const TimedAdjudication by_proof = [&](const Game& game, Seconds last_move) {
        return job.solver_share > 0 ? proportional.proven_winner(game, last_move)
                                    : Adjudicator().proven_winner(game);
    };
    try {
        outcome.played =
            referee_game(job.terms, players, job.adjudicate ? by_proof : nullptr, job.saved, live);
    } catch (const CannotResume& fault) {
        outcome.could_not_resume = true;
        throw Error(fmt::format("{} failed to go on from the saved moves: it {}",
                                job.entrants[fault.seat()].engine.name, fault.what()));
    }
    if (const auto& result = outcome.played->result; result && is_fault(result->reason)) {
        outcome.culprit = other(result->winner);
    }
}

Player& GameRunner::prepare(const GameJob& job, Seat seat) {
    if (!job.entrants[seat].human) {
        return engines_.prepare(job, seat);
    }
    if (human_ == nullptr) {
        throw Error("a human can play only at the manager's terminal");
    }
    human_->prepare(job.terms.rules, job.terms.time[seat]);
    return *human_;
}

} // namespace hexarena
