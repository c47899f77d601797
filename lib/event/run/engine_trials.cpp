#include "lib/event/run/engine_trials.hpp"

#include <algorithm>
#include <iterator>
#include <memory>

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/in_parallel.hpp"
#include "lib/base/process/guard.hpp"
#include "lib/base/process/spawn.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/engines/running_engine.hpp"
#include "lib/event/schedule/tuning.hpp"
#include "lib/event/terms/placeholders.hpp"

namespace hexarena {
namespace {

struct Trial {
    std::string failure;
    std::vector<std::string> notes;
    bool may_be_transient = false; ///< Whether the failure is of a kind that can go away by itself.
};

/// In a tuning the two ends of the ranges are tried too, since games will reach them.
std::vector<double> values_to_try(PlayerId player, const TournamentState& state) {
    const auto role = role_of(player, state.ledger);
    const std::vector<TunedParameter>& parameters = state.rules->format.tune.parameters;
    std::vector<double> values(parameters.size());
    std::ranges::transform(parameters, values.begin(),
                           role == TuningRole::plus    ? &TunedParameter::max
                           : role == TuningRole::minus ? &TunedParameter::min
                                                       : &TunedParameter::start);
    return values;
}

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

EngineTrials try_players(const std::vector<PlayerId>& players, const Enrolment& enrolment,
                         int concurrency, const std::vector<Seconds>& delays,
                         const StopRequest& stop_request, TournamentState& state) {
    std::vector<Trial> trials(players.size(), Trial{.may_be_transient = true});
    GuardPool guards;
    const auto try_one = [&](std::size_t index, const Cancellation& cancellation) {
        const Contestant& contestant = enrolment.contestants.at(players[index]);
        if (contestant.entrant.human) {
            trials[index] = {};
        } else if (trials[index].may_be_transient) {
            const std::vector<TunedParameter>& parameters = state.rules->format.tune.parameters;
            const std::vector<double> values = values_to_try(players[index], state);
            const EngineSpec& written = contestant.entrant.engine;
            const EngineSpec spec = with_values(written, parameters, values);
            Trial& trial = trials[index] =
                try_engine(spec, contestant.time, *state.rules, cancellation, guards,
                           state.players[players[index]].version);
            if (!trial.failure.empty() && spec != written) {
                trial.failure = fmt::format("with {}, {}", some_of(assignments(parameters, values)),
                                            trial.failure);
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
    EngineTrials result;
    for (std::size_t index = 0; index < players.size(); ++index) {
        if (!trials[index].failure.empty()) {
            result.failures[players[index]] = trials[index].failure;
        }
        const bool is_same_engine = state.rules->format.kind == TournamentFormat::tune &&
                                    role_of(players[index], state.ledger) > TuningRole::plus;
        if (!is_same_engine) {
            std::ranges::move(trials[index].notes, std::back_inserter(result.notes));
        }
    }
    return result;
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
