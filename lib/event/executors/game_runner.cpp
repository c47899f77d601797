#include "lib/event/executors/game_runner.hpp"

#include <exception>
#include <system_error>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/program.hpp"
#include "lib/event/executors/reconnecting_engine.hpp"
#include "lib/search/adjudicator.hpp"

namespace hexarena {
namespace {

/// An engine must not lose because the run keeps others loaded.
void void_if_crowded_out(const GameJob& job, EngineLoan& engines, GameOutcome& outcome) {
    if (outcome.played && outcome.culprit &&
        engines.excuses(*outcome.culprit, outcome.played->detail)) {
        outcome.void_cause =
            fmt::format("{} ran out of memory beside idle engines, so fewer are now kept running",
                        job.entrants[*outcome.culprit].engine.name);
        engines.kill(*outcome.culprit);
        outcome.played.reset();
        outcome.culprit.reset();
    }
}

} // namespace

EnginePool::Seats seats_of(const GameJob& job) {
    EnginePool::Seats seats{};
    for (const Seat seat : both_seats) {
        seats[seat] = job.entrants[seat].has_process() ? &job.entrants[seat] : nullptr;
    }
    return seats;
}

GameRunner::GameRunner(const Cancellation& cancellation, Player* human, ProcessorQueue* queue)
    : cancellation_(cancellation), human_(human), queue_(queue), host_(host_name()) {}

GameOutcome GameRunner::play(const GameJob& job, EngineLoan engines, LiveGame* live) {
    GameOutcome outcome{.game = job.game, .host = host_};
    transcript_.restart();
    if (live != nullptr && job.keep_transcript) {
        transcript_.copy_to([live](std::string_view text) { live->add_to_transcript(text); });
    }
    try {
        engines.begin(cancellation_, &transcript_);
        attempt(job, engines, live, outcome);
        void_if_crowded_out(job, engines, outcome);
    } catch (const std::exception& error) {
        for (const Seat seat : both_seats) {
            engines.kill(seat);
        }
        if (dynamic_cast<const Cancelled*>(&error) != nullptr) {
            transcript_.copy_to(nullptr);
            in_process_ = {};
            throw;
        }
        outcome.void_cause = to_valid_utf8(error.what());
    }
    for (const Seat seat : both_seats) {
        if (const auto player = std::move(in_process_[seat]); player && outcome.culprit == seat) {
            outcome.error_tail = to_valid_utf8(player->error_tail());
        }
        RunningEngine* engine = engines.find(seat);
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
            engines.kill(seat);
        } else if (job.entrants[seat].restart) {
            engines.quit(seat);
        }
    }
    transcript_.copy_to(nullptr);
    if (job.keep_transcript || outcome.culprit || !outcome.played) {
        outcome.transcript = to_valid_utf8(transcript_.text());
    }
    return outcome;
}

void GameRunner::attempt(const GameJob& job, EngineLoan& engines, LiveGame* live,
                         GameOutcome& outcome) {
    PerSeat<Player*> players;
    for (const Seat seat : both_seats) {
        try {
            players[seat] = &prepare(job, engines, seat);
        } catch (const PlayerFault& fault) {
            outcome.void_cause = to_valid_utf8(fault.what());
            outcome.culprit = seat;
            return;
        }
    }
    PerSeat<std::optional<QueuedEngine>> queued;
    const auto through_queue = [&](Seat seat, RunningEngine& engine) -> Player& {
        // An engine without a clock queues too, since it could hold up one that has a clock.
        if (queue_ == nullptr ||
            std::ranges::none_of(job.terms.time.values, &TimeControl::is_limited)) {
            return engine;
        }
        return queued[seat].emplace(engine, *queue_, cancellation_);
    };
    PerSeat<std::optional<ReconnectingEngine>> reconnecting;
    for (const Seat seat : both_seats) {
        RunningEngine* engine = engines.find(seat);
        if (engine == nullptr) {
            continue;
        }
        players[seat] = &through_queue(seat, *engine);
        const auto restart = [&, seat]() -> Player& {
            engines.kill(seat);
            return through_queue(seat, prepare_engine(job, engines, seat));
        };
        if (const Seconds patience = job.entrants[seat].reconnect;
            patience > Seconds(0) && live != nullptr) {
            players[seat] = &reconnecting[seat].emplace(*players[seat], restart, patience, *live);
        }
    }
    if (std::ranges::any_of(job.entrants.values, &Entrant::human)) {
        human_->introduce(
            {job.game,
             {{job.entrants[Seat::first].engine.name, job.entrants[Seat::second].engine.name}},
             (job.saved ? job.saved->moves : job.terms.opening).size()});
    }
    ProportionalAdjudicator proportional(job.solver_share);
    const TimedAdjudication by_proof = [&](const Game& game, Seconds last_move) {
        return job.solver_share > 0 ? proportional.proven_winner(game, last_move)
                                    : Adjudicator().proven_winner(game);
    };
    const auto referee = [&](const InProcessPlayer::Pastime& pastime) {
        if (live != nullptr) {
            live->pass_time_with(pastime);
        }
        outcome.played =
            referee_game(job.terms, players, job.adjudicate ? by_proof : nullptr, job.saved, live);
    };
    const auto hosts_game = [&](Seat seat) {
        return in_process_[seat] && in_process_[seat]->host_game(*players[other(seat)], referee);
    };
    try {
        if (std::ranges::none_of(both_seats, hosts_game)) {
            referee({});
        }
    } catch (const CannotResume& fault) {
        outcome.could_not_resume = true;
        throw Error(fmt::format("{} failed to go on from the saved moves: it {}",
                                job.entrants[fault.seat()].engine.name, fault.what()));
    }
    if (const auto& result = outcome.played->result; result && is_fault(result->reason)) {
        outcome.culprit = other(result->winner);
    }
}

Player& GameRunner::prepare(const GameJob& job, EngineLoan& engines, Seat seat) {
    if (const auto& program = job.entrants[seat].in_process) {
        in_process_[seat] = program->make_player({job.game, derive_seed(job.seed, name_of(seat)),
                                                  job.entrants[seat].engine, cancellation_});
        in_process_[seat]->prepare(job.terms.rules, job.terms.time[seat]);
        return *in_process_[seat];
    }
    if (!job.entrants[seat].human) {
        return prepare_engine(job, engines, seat);
    }
    if (human_ == nullptr) {
        throw Error("a human can play only at the manager's terminal");
    }
    human_->prepare(job.terms.rules, job.terms.time[seat]);
    return *human_;
}

RunningEngine& GameRunner::prepare_engine(const GameJob& job, EngineLoan& engines, Seat seat) {
    const auto get_ready = [&](RunningEngine& engine) {
        engine.prepare(job.terms.rules, job.terms.time[seat]);
    };
    if (RunningEngine* kept = engines.reuse(seat, get_ready)) {
        return *kept;
    }
    check_program(job.entrants[seat]);
    try {
        return engines.start(seat, derive_seed(job.seed, name_of(seat)), get_ready);
    } catch (const UnrunnableProgram& error) {
        throw PlayerFault(Reason::crash, fmt::format("is unusable: {}", error.what()));
    }
}

void GameRunner::check_program(const Entrant& entrant) {
    if (entrant.sha256.empty()) {
        return;
    }
    const std::vector<std::filesystem::path> files = identity_files(entrant);
    std::vector<std::filesystem::file_time_type> modified;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        modified.push_back(last_write_time(file, missing));
        if (missing) {
            throw PlayerFault(Reason::crash,
                              fmt::format("is missing: {}: {}", file.string(), missing.message()));
        }
    }
    ProgramHash& checked = program_hashes_[files];
    if (checked.modified != modified) {
        checked = {modified, sha256_of(files)};
    }
    if (checked.sha256 != entrant.sha256) {
        throw PlayerFault(
            Reason::crash,
            fmt::format("is different: {} is not the program that was entered{}; "
                        "with --snapshot, an engine can be rebuilt during a run",
                        program_files(entrant.engine.launch).back().string(),
                        entrant.files.empty() ? "" : R"(, or one of its "files" has changed)"));
    }
}

} // namespace hexarena
