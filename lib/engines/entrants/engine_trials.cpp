#include <thread>

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/engine_pool.hpp"
#include "lib/engines/entrants/enrolment.hpp"

namespace hexarena {
namespace {

struct Trial {
    std::string failure;
    std::vector<std::string> notes;
    bool may_be_transient = false; ///< Whether the failure is of a kind that can go away by itself.
};

EngineLoan borrow(EnginePool& pool, const Entrant& entrant, int slot,
                  const EnginePool::Forecast& forecast, const Cancellation& cancellation) {
    while (!cancellation.is_triggered()) {
        if (auto loan = pool.lend({{&entrant, nullptr}}, slot, forecast)) {
            loan->begin(cancellation, nullptr);
            return std::move(*loan);
        }
        std::this_thread::sleep_for(Seconds(0.005));
    }
    throw Cancelled();
}

/// The engine is left running only if it can play.
Trial try_engine(EngineLoan& loan, const std::string& name, const TimeControl& time,
                 const TournamentRules& tournament, PlayerVersion& version) {
    constexpr Seat seat = Seat::first;
    Trial trial;
    try {
        const RunningEngine& engine =
            loan.start(seat, derive_seed(tournament.seed, name), [&](RunningEngine& started) {
                trial.notes = started.try_out(tournament.rules, time);
            });
        if (tournament.pass == PassPolicy::allow && !engine.follows_passes()) {
            trial = {.failure = R"(it cannot be told of a pass, which "pass": "allow" needs)"};
        } else {
            const EngineIdentity identity = engine.identity();
            version.engine_name = identity.name;
            version.engine_version = identity.version;
            version.dialect = identity.dialect;
            return trial;
        }
    } catch (const PlayerFault& fault) {
        const char* hint = fault.reason() == Reason::time
                               ? "; if it is only slow to start, raise \"start_timeout\""
                               : "";
        RunningEngine* engine = loan.find(seat);
        trial = {.failure = fmt::format("it {}{}{}", fault.what(), hint,
                                        describe_error_tail(engine ? engine->error_tail() : "")),
                 .may_be_transient = fault.reason() == Reason::crash};
    } catch (const UnrunnableProgram& error) {
        trial = {.failure = error.what(), .may_be_transient = true};
    } catch (const std::exception&) {
        loan.kill(seat);
        throw;
    }
    loan.kill(seat);
    return trial;
}

} // namespace

std::vector<std::string> try_players(const std::vector<PlayerId>& players, Enrolment& enrolment,
                                     EnginePool* pool, const std::vector<Seconds>& delays,
                                     const StopRequest& stop_request, TournamentState& state) {
    const Format& format = *state.rules->format;
    const auto place_of = [&](std::size_t index) { return state.ledger.place_of(players[index]); };
    std::vector<Trial> trials(players.size(), Trial{.may_be_transient = true});
    EnginePool own_pool{PoolLimits()};
    EnginePool& engines = pool != nullptr ? *pool : own_pool;
    const int concurrency = engines.limits().slots;
    // In a small field a second start costs little, and gives `{seed}` the value of the first game.
    const bool keeps_engines = engines.limits().is_large_field && !engines.limits().binds_to_slots;
    const auto first_to_play = [&] {
        std::vector<std::string> names(players.size());
        std::ranges::transform(players, names.begin(),
                               [&](PlayerId player) { return state.players[player].name; });
        return names;
    };
    const auto try_one = [&](std::size_t index, const Cancellation& cancellation) {
        const Contestant& contestant = enrolment.contestants.at(players[index]);
        if (!contestant.entrant.has_process()) {
            trials[index] = {};
        } else if (trials[index].may_be_transient) {
            const Facts values = format.values_in_trial(place_of(index));
            const EngineSpec& written = contestant.entrant.engine;
            Entrant entrant = contestant.entrant;
            entrant.engine = with_values(written, values);
            EngineLoan loan = borrow(engines, entrant, static_cast<int>(index) % concurrency,
                                     first_to_play, cancellation);
            Trial& trial = trials[index] =
                try_engine(loan, written.name, contestant.time, *state.rules,
                           state.players[players[index]].version);
            if (!keeps_engines || entrant.restart || !values.empty()) {
                loan.quit(Seat::first);
            }
            if (!trial.failure.empty() && entrant.engine != written) {
                trial.failure =
                    fmt::format("with {}, {}", some_of(assignments(values)), trial.failure);
            }
        }
    };
    in_parallel(players.size(), 2 * concurrency, stop_request, try_one);
    for (const Seconds delay : delays) {
        if (std::ranges::any_of(trials, &Trial::may_be_transient)) {
            wait_unless_interrupted(delay, stop_request);
            in_parallel(players.size(), 2 * concurrency, stop_request, try_one);
        }
    }
    std::vector<std::string> notes;
    for (std::size_t index = 0; index < players.size(); ++index) {
        if (!trials[index].failure.empty()) {
            enrolment.failures[players[index]] = trials[index].failure;
        }
        // The further roles are the first engine again.
        if (place_of(index) == 0 || place_of(index) >= format.roles().size()) {
            for (const std::string& note : trials[index].notes) {
                notes.push_back("Note: " + note);
            }
        }
    }
    return notes;
}

std::string describe_failure(const std::string& name, const std::string& failure) {
    return fmt::format("the engine {} cannot play: {}", in_quotes(name), failure);
}

} // namespace hexarena
