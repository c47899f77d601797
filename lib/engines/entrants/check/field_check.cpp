// The check of all the engines of a tournament.

#include <algorithm>
#include <fnmatch.h>
#include <mutex>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/process/process.hpp"
#include "lib/engines/entrants/check/engine_check.hpp"
#include "lib/engines/entrants/enrolment.hpp"
#include "lib/engines/processor_queue.hpp"

namespace hexarena {
namespace {

void drop_players(TournamentConfig& config, const std::function<bool(const PlayerConfig&)>& drops) {
    for (const PlayerConfig& player : config.players) {
        if (drops(player)) {
            config.rules.anchors.erase(player.entrant.engine.name);
        }
    }
    std::erase_if(config.players, drops);
}

EngineCheck check_entrant(PlayerId player, const TournamentConfig& config,
                          const Enrolment& enrolment, const OpeningBook& openings,
                          const CheckSetting& setting) {
    if (const auto failure = enrolment.failures.find(player); failure != enrolment.failures.end()) {
        const EngineSpec& engine = config.players[player].entrant.engine;
        return {.name = engine.name,
                .protocol = engine.protocol,
                .faults = {{.sentence = "It cannot play: " + failure->second}}};
    }
    const Contestant& contestant = enrolment.contestants.at(player);
    const TournamentRules& rules = config.rules;
    return check_by_playing(
        with_values(contestant.entrant.engine, rules.format->values_in_trial(std::nullopt)),
        {rules.rules,
         openings.at(0),
         {{contestant.time}},
         {{rules.move_timeout}},
         rules.margin,
         rules.pass},
        setting);
}

} // namespace

std::vector<EngineCheck> check_entrants(TournamentConfig config, const OpeningBook& openings,
                                        const FieldSetting& setting) {
    drop_players(config, [](const PlayerConfig& player) { return !player.entrant.has_process(); });
    config.on_failure = OnFailure::wait; // so that a missing program is a finding like any other
    TournamentState state;
    const Enrolment enrolment =
        prepare_entrants(config, state, {}, setting.notify, setting.stop_request);

    // An entrant has one process at a time, which is within any `max_instances`.
    const int at_once =
        std::min({config.concurrency, static_cast<int>(config.players.size()),
                  config.max_engines > 0 ? config.max_engines : config.concurrency});
    allow_more_descriptors(static_cast<std::size_t>(at_once) * (1 + Process::descriptors));
    ProcessorQueue processors(static_cast<int>(available_cpus().size()));

    std::vector<EngineCheck> checks(config.players.size());
    std::mutex telling;
    std::size_t done = 0;
    const auto check_one = [&](std::size_t index, const Cancellation& cancellation) {
        if (cancellation.is_triggered()) {
            throw Cancelled();
        }
        const auto tell = [&](const CheckEvent& event) {
            const std::scoped_lock lock(telling);
            setting.on_event(config.players[index].entrant.engine.name, event);
        };
        checks[index] = check_entrant(
            static_cast<PlayerId>(index), config, enrolment, openings,
            {setting.is_quick, tell, &cancellation, at_once > 1 ? &processors : nullptr});
        const std::scoped_lock lock(telling);
        setting.on_verdict(checks[index], ++done, checks.size());
    };
    in_parallel(checks.size(), at_once, setting.stop_request, check_one);
    return checks;
}

void keep_only_entrants(TournamentConfig& config, const std::vector<std::string>& names) {
    const auto has_name = [](const PlayerConfig& player, const std::string& name) {
        const std::string& own = player.entrant.engine.name;
        return own == name || ::fnmatch(name.c_str(), own.c_str(), 0) == 0;
    };
    for (const std::string& name : names) {
        if (std::ranges::none_of(config.players,
                                 [&](const auto& player) { return has_name(player, name); })) {
            throw UsageError(fmt::format("no entrant is called {}", in_quotes(name)));
        }
    }
    drop_players(config, [&](const PlayerConfig& player) {
        return std::ranges::none_of(names,
                                    [&](const auto& name) { return has_name(player, name); });
    });
}

} // namespace hexarena
