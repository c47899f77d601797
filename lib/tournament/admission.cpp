#include "lib/tournament/admission.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "formats/text/phrases.hpp"
#include "lib/core/random.hpp"
#include "lib/engine/clock_commands.hpp"
#include "lib/engine/engine.hpp"

namespace hexarena {
namespace {

struct Trial {
    std::string failure;
    std::vector<std::string> notes;
    bool may_pass = false; ///< Whether the failure is of a kind that can go away by itself.
};

std::vector<std::string> notes_on(const Engine& engine, const Rules& rules,
                                  const TimeControl& time) {
    const std::string name = in_quotes(engine.spec().name);
    const Dialect& dialect = engine.dialect();
    std::vector<std::string> notes;
    if (rules.allows_swap() && dialect.swap == SwapHabit::replay) {
        notes.push_back(name +
                        " is not known to swap. It can face a swap, but is at a disadvantage "
                        "if it never swaps itself; hex-tourney check tries it.");
    }
    if (time.is_limited() &&
        commands_to_set_clock(dialect.clock, engine.greeting(), time).empty() &&
        !command_to_tell_time(dialect.clock, engine.greeting(), Clock(time), Colour::black)) {
        notes.push_back(name + " lists no clock command, so it is not told its time; it can still "
                               "lose on time.");
    } else if (dialect.clock == ClockStyle::gtp && time.is_limited() &&
               time.main + time.byoyomi < Seconds(1)) {
        notes.push_back(name +
                        " is told whole seconds only, so it hears of more time than it has.");
    }
    return notes;
}

Trial try_contestant(const Contestant& contestant, const TournamentRules& tournament,
                     const Cancellation& cancellation, PlayerVersion& version) {
    const EngineSpec& spec = contestant.entrant.engine;
    const Rules& rules = tournament.rules;
    std::optional<Engine> engine;
    try {
        engine.emplace(spec, derive_seed(tournament.seed, spec.name), &cancellation);
        engine->prepare(rules, contestant.time);
        if (rules.allows_swap() && !rules.size.is_square() &&
            engine->dialect().swap != SwapHabit::sides) {
            engine->prepare({reflected(rules.size), rules.swap, rules.variant}, contestant.time);
        }
    } catch (const PlayerFault& fault) {
        const char* hint = fault.reason() == Reason::time
                               ? "; if it is only slow to start, raise \"start_timeout\""
                               : "";
        return {.failure = fmt::format("it {}{}{}", fault.what(), hint,
                                       describe_error_tail(engine->client().error_tail())),
                .may_pass = fault.reason() == Reason::crash};
    } catch (const UnrunnableProgram& error) {
        return {.failure = error.what(), .may_pass = true};
    }
    version.engine_name = engine->greeting().name;
    version.engine_version = engine->greeting().version;
    version.dialect = engine->dialect().name;
    engine->client().quit();
    return {.notes = notes_on(*engine, rules, contestant.time)};
}

/// Calls `work` for each number below `count`, while this thread watches for an interrupt.
void run_trials(std::size_t count, int threads, Interrupts& interrupts,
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
            if (interrupts.request() != Interrupts::Request::none) {
                cancellation.trigger();
            }
        }
        runner.get();
    }
}

void wait_unless_interrupted(Seconds delay, Interrupts& interrupts) {
    for (const Deadline end(delay); end.elapsed() < delay;
         std::this_thread::sleep_for(Seconds(0.05))) {
        if (interrupts.request() != Interrupts::Request::none) {
            throw Cancelled();
        }
    }
}

} // namespace

std::vector<std::string> admit_players(const std::vector<PlayerId>& players,
                                       const Enrolment& enrolment, int concurrency,
                                       Interrupts& interrupts, TournamentState& state) {
    Admission admission = try_players(players, enrolment, concurrency, {}, interrupts, state);
    if (!admission.failures.empty()) {
        throw UsageError(describe_failures(admission.failures, state) + "No game was started.");
    }
    return std::move(admission.notes);
}

Admission try_players(const std::vector<PlayerId>& players, const Enrolment& enrolment,
                      int concurrency, const std::vector<Seconds>& delays, Interrupts& interrupts,
                      TournamentState& state) {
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
    run_trials(players.size(), 2 * concurrency, interrupts, try_one);
    for (const Seconds delay : delays) {
        if (std::ranges::any_of(trials, &Trial::may_pass)) {
            wait_unless_interrupted(delay, interrupts);
            run_trials(players.size(), 2 * concurrency, interrupts, try_one);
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
