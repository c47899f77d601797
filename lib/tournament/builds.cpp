#include "lib/tournament/builds.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "lib/config/engine_settings.hpp"
#include "lib/engine/program.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/os/in_parallel.hpp"
#include "lib/process/process.hpp"
#include "lib/tournament/enrolment.hpp"

namespace hexarena {
namespace {

bool has_program(const PlayerConfig& player) {
    try {
        EngineSpec spec = player.entrant.engine;
        locate_engine(spec, player.base_folder);
        return true;
    } catch (const UnrunnableProgram&) {
        return false;
    }
}

bool needs_build(const PlayerConfig& player, const TournamentState& state,
                 const std::set<PlayerId>& have_played) {
    const auto id = state.find_player(player.entrant.engine.name);
    if (player.build.command.empty() || !player.failure.empty() ||
        (id && std::ranges::count(state.ledger.withdrawn, *id) > 0)) {
        return false;
    }
    if (!id || !have_played.contains(*id) || !has_program(player)) {
        return true;
    }
    return fact_named("build", state.players[*id].version.identity) !=
           fact_named("build", identity_facts(player, {}, ""));
}

Launch build_launch(const PlayerConfig& player) {
    Launch launch = player.entrant.engine.launch;
    launch.arguments = player.build.command;
    launch.environment.insert(player.build.environment.begin(), player.build.environment.end());
    launch.confinement.keeps_writes = true;
    launch.merges_output = true;
    return launch;
}

/// Returns why it failed, or an empty text.
std::string run_build(const PlayerConfig& player, const Cancellation& cancellation) {
    try {
        Launch launch = build_launch(player);
        locate_program(launch, player.base_folder);
        Process process(launch, &cancellation);
        process.finish(Seconds(0));
        Deadline deadline(player.build.timeout);
        process.wait_for(-1, 0, deadline);
        const std::string ending =
            process.finish(Seconds(0))
                .value_or(fmt::format(R"(did not end within {:g} s ("build_timeout"))",
                                      deadline.limit().count()));
        return process.succeeded()
                   ? ""
                   : "its build " + ending + describe_error_tail(process.error_tail());
    } catch (const UnrunnableProgram& error) {
        return fmt::format("its build cannot start: {}", error.what());
    }
}

} // namespace

void build_engines(TournamentConfig& config, const TournamentState& state, RunObserver& observer,
                   const StopRequest& stop_request) {
    // Entries with the same command in the same folder share one build.
    std::vector<std::pair<Launch, std::vector<PlayerConfig*>>> builds;
    const std::set<PlayerId> have_played = players_with_games(state.ledger);
    for (PlayerConfig& player : config.players) {
        if (needs_build(player, state, have_played)) {
            const Launch launch = build_launch(player);
            const auto same = std::ranges::find(builds, launch,
                                                [](const auto& one) -> auto& { return one.first; });
            (same == builds.end() ? builds.emplace_back(launch, 0) : *same)
                .second.push_back(&player);
        }
    }
    if (!builds.empty()) {
        observer.on_notice(fmt::format("Building {}.", counted(std::ssize(builds), "engine")));
    }
    in_parallel(builds.size(), config.concurrency, stop_request,
                [&](std::size_t index, const Cancellation& cancellation) {
                    const std::vector<PlayerConfig*>& players = builds[index].second;
                    const std::string failure = run_build(*players.front(), cancellation);
                    for (PlayerConfig* player : players) {
                        player->failure = failure;
                    }
                });
}

} // namespace hexarena
