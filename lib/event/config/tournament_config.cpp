#include "lib/event/config/tournament_config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/search/adjudicator.hpp"

namespace hexarena {
namespace {

void validate_marking(const TournamentConfig& config) {
    double weights = 0;
    std::size_t references = 0;
    for (const PlayerConfig& player : config.players) {
        if (const auto& reference = player.course.reference) {
            weights += reference->weight;
            ++references;
        }
    }
    if (references == 0) {
        throw UsageError(R"(a marking needs at least one entry with "reference": true)");
    }
    if (references == config.players.size()) {
        throw UsageError("a marking needs a student beside its references; hex-tourney intake adds "
                         "a class, and hex-tourney mark tries one submission");
    }
    if (weights == 0) {
        throw UsageError(R"(a marking needs a reference whose "weight" is above 0)");
    }
    if (config.openings.spread.value_or(false)) {
        throw UsageError(R"("spread_openings" would give the students of a marking unequal tasks)");
    }
}

} // namespace

bool TournamentConfig::has_human() const {
    return std::ranges::any_of(players,
                               [](const PlayerConfig& player) { return player.entrant.human; });
}

OnFailure TournamentConfig::failure_policy() const {
    const auto is_submission = [](const PlayerConfig& player) {
        return !player.submission.empty();
    };
    const bool is_class =
        rules.format->traits().gives_marks || std::ranges::any_of(players, is_submission);
    return on_failure.value_or(is_class ? OnFailure::forfeit : OnFailure::wait);
}

void validate_player_name(const std::string& name, const std::vector<PlayerConfig>& players) {
    if (name.empty() || trim(name) != name || !is_valid_utf8(name)) {
        throw UsageError("a name must be UTF-8 text, not empty, and with no space at either end");
    }
    for (const PlayerConfig& player : players) {
        if (player.entrant.engine.name == name) {
            throw UsageError("two engines are called " + in_quotes(name));
        }
    }
}

void validate(const TournamentConfig& config) {
    std::vector<EngineSpec> engines(config.players.size());
    std::ranges::transform(config.players, engines.begin(),
                           [](const PlayerConfig& player) { return player.entrant.engine; });
    if (config.rules.format->traits().gives_marks) {
        validate_marking(config);
    }
    config.rules.format->validate(engines);
    config.rules.format->validate_anchors(engines, anchors_with_rungs(config));
    if (config.rules.adjudicate && !Adjudicator::applies_to(config.rules.rules)) {
        throw UsageError("\"adjudicate\" cannot prove games with free sides or limited stones");
    }
    const BoardSize size = config.rules.rules.size;
    for (const PlayerConfig& player : config.players) {
        if (player.rung && std::max(size.columns, size.rows) > longest_side_for_rungs) {
            throw UsageError(fmt::format(R"(a "rung" plays on boards up to {0}x{0}, not on {1})",
                                         longest_side_for_rungs, to_string(size)));
        }
        if (player.entrant.in_process && config.executor.kind != ExecutorChoice().kind) {
            throw UsageError(in_quotes(player.entrant.engine.name) +
                             " plays within this process, and cannot be sent to another machine: "
                             "leave out \"executor\", or enter it as a command");
        }
        // A copy would follow an entrant's links to files that its sandbox hides.
        if (player.snapshot && player.entrant.engine.launch.confinement.sandbox &&
            !player.matched_path.empty()) {
            throw UsageError(
                R"("snapshot" cannot apply to the entrants of "for_each" in a sandbox; if they are )"
                R"(your own programs, set "sandbox": false)");
        }
    }
    if (config.has_human() &&
        (config.executor.kind != ExecutorChoice().kind || config.concurrency > 1)) {
        throw UsageError("a human plays one game at a time, on this machine: leave out "
                         "\"executor\" and \"concurrency\"");
    }
}

TournamentConfig with_roles(TournamentConfig config) {
    const std::vector<std::string> roles = config.rules.format->roles();
    if (roles.empty()) {
        return config;
    }
    PlayerConfig engine = config.players.front();
    config.players.erase(config.players.begin());
    engine.entrant.changes_setup = true;
    if (engine.entrant.most_instances > 0) {
        engine.entrant.instance_of = engine.entrant.engine.name + roles.front();
    }
    std::vector<PlayerConfig> players;
    for (const std::string& suffix : roles) {
        std::string& name = players.emplace_back(engine).entrant.engine.name;
        name += suffix;
        validate_player_name(name, config.players);
        // A player is built until it has played, so the later ones would rebuild the program.
        engine.build.command.clear();
    }
    config.players.insert(config.players.begin(), players.begin(), players.end());
    return config;
}

} // namespace hexarena
