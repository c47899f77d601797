#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/guard.hpp"
#include "lib/engines/entrants/enrolment.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

struct Trial {
    std::string failure;
    std::vector<std::string> notes;
    bool may_be_transient = false; ///< Whether the failure is of a kind that can go away by itself.
};

Trial try_engine(const EngineSpec& spec, const TimeControl& time, const TournamentRules& tournament,
                 const Cancellation& cancellation, GuardPool& guards, PlayerVersion& version) {
    std::unique_ptr<RunningEngine> engine;
    Trial trial;
    try {
        engine = start_engine(spec, derive_seed(tournament.seed, spec.name), &cancellation, nullptr,
                              &guards);
        trial.notes = engine->try_out(tournament.rules, time);
        if (tournament.pass == PassPolicy::allow && !engine->follows_passes()) {
            return {.failure = R"(it cannot be told of a pass, which "pass": "allow" needs)"};
        }
    } catch (const PlayerFault& fault) {
        const char* hint = fault.reason() == Reason::time
                               ? "; if it is only slow to start, raise \"start_timeout\""
                               : "";
        return {.failure = fmt::format("it {}{}{}", fault.what(), hint,
                                       describe_error_tail(engine ? engine->error_tail() : "")),
                .may_be_transient = fault.reason() == Reason::crash};
    } catch (const UnrunnableProgram& error) {
        return {.failure = error.what(), .may_be_transient = true};
    }
    const EngineIdentity identity = engine->identity();
    version.engine_name = identity.name;
    version.engine_version = identity.version;
    version.dialect = identity.dialect;
    engine->quit();
    return trial;
}

} // namespace

std::vector<std::string> try_players(const std::vector<PlayerId>& players, Enrolment& enrolment,
                                     int concurrency, const std::vector<Seconds>& delays,
                                     const StopRequest& stop_request, TournamentState& state) {
    const Format& format = *state.rules->format;
    const auto place_of = [&](std::size_t index) { return state.ledger.place_of(players[index]); };
    std::vector<Trial> trials(players.size(), Trial{.may_be_transient = true});
    GuardPool guards;
    const auto try_one = [&](std::size_t index, const Cancellation& cancellation) {
        const Contestant& contestant = enrolment.contestants.at(players[index]);
        if (!contestant.entrant.has_process()) {
            trials[index] = {};
        } else if (trials[index].may_be_transient) {
            const Facts values = format.values_in_trial(place_of(index));
            const EngineSpec& written = contestant.entrant.engine;
            const EngineSpec spec = with_values(written, values);
            Trial& trial = trials[index] =
                try_engine(spec, contestant.time, *state.rules, cancellation, guards,
                           state.players[players[index]].version);
            if (!trial.failure.empty() && spec != written) {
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
