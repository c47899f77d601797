#include "lib/tournament/admission.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "lib/core/random.hpp"
#include "lib/engine/protocols.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/process/spawn.hpp"

namespace hexarena {
namespace {

struct Trial {
    std::string failure;
    std::vector<std::string> notes;
    bool may_pass = false; ///< Whether the failure is of a kind that can go away by itself.
};

Trial try_contestant(const Contestant& contestant, const TournamentRules& tournament,
                     const Cancellation& cancellation, PlayerVersion& version) {
    const EngineSpec& spec = contestant.entrant.engine;
    std::unique_ptr<RunningEngine> engine;
    Trial trial;
    try {
        engine = start_engine(spec, derive_seed(tournament.seed, spec.name), &cancellation);
        trial.notes = engine->try_out(tournament.rules, contestant.time);
    } catch (const PlayerFault& fault) {
        const char* hint = fault.reason() == Reason::time
                               ? "; if it is only slow to start, raise \"start_timeout\""
                               : "";
        return {.failure = fmt::format("it {}{}{}", fault.what(), hint,
                                       describe_error_tail(engine->error_tail())),
                .may_pass = fault.reason() == Reason::crash};
    } catch (const UnrunnableProgram& error) {
        return {.failure = error.what(), .may_pass = true};
    }
    const EngineIdentity identity = engine->identity();
    version.engine_name = identity.name;
    version.engine_version = identity.version;
    version.dialect = identity.dialect;
    engine->quit();
    return trial;
}

/// Calls `work` for each number below `count`, while this thread watches for an interrupt.
void run_trials(std::size_t count, int threads, const StopRequest& stop_request,
                const std::function<void(std::size_t, const Cancellation&)>& work) {
    const Cancellation cancellation;
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> runners(std::min<std::size_t>(threads, count));
    for (std::future<void>& runner : runners) {
        runner = std::async(std::launch::async, [&] {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index, cancellation);
            }
        });
    }
    for (std::future<void>& runner : runners) {
        while (runner.wait_for(Seconds(0.05)) != std::future_status::ready) {
            if (stop_request() != Interrupts::Request::none) {
                cancellation.trigger();
            }
        }
        runner.get();
    }
}

void wait_unless_interrupted(Seconds delay, const StopRequest& stop_request) {
    for (const Deadline end(delay); end.elapsed() < delay;
         std::this_thread::sleep_for(Seconds(0.05))) {
        if (stop_request() != Interrupts::Request::none) {
            throw Cancelled();
        }
    }
}

} // namespace

Admission try_players(const std::vector<PlayerId>& players, const Enrolment& enrolment,
                      int concurrency, const std::vector<Seconds>& delays,
                      const StopRequest& stop_request, TournamentState& state) {
    std::vector<Trial> trials(players.size(), Trial{.may_pass = true});
    const auto try_one = [&](std::size_t index, const Cancellation& cancellation) {
        const Contestant& contestant = enrolment.contestants.at(players[index]);
        if (contestant.entrant.human) {
            trials[index] = {};
        } else if (trials[index].may_pass) {
            trials[index] = try_contestant(contestant, *state.rules, cancellation,
                                           state.players[players[index]].version);
        }
    };
    run_trials(players.size(), 2 * concurrency, stop_request, try_one);
    for (const Seconds delay : delays) {
        if (std::ranges::any_of(trials, &Trial::may_pass)) {
            wait_unless_interrupted(delay, stop_request);
            run_trials(players.size(), 2 * concurrency, stop_request, try_one);
        }
    }
    Admission admission;
    for (std::size_t index = 0; index < players.size(); ++index) {
        if (!trials[index].failure.empty()) {
            admission.failures[players[index]] = trials[index].failure;
        }
        std::ranges::move(trials[index].notes, std::back_inserter(admission.notes));
    }
    return admission;
}

std::string describe_failures(const std::map<PlayerId, std::string>& failures,
                              const TournamentState& state) {
    std::string text;
    for (const auto& [player, failure] : failures) {
        text += fmt::format("the engine {} cannot play: {}\n",
                            in_quotes(state.players[player].name), failure);
    }
    return text;
}

} // namespace hexarena
