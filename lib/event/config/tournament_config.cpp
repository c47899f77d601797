#include "lib/event/config/tournament_config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/terms/placeholders.hpp"
#include "lib/search/adjudicator.hpp"

namespace hexarena {
namespace {

void validate_tuning(const TournamentConfig& config) {
    const EngineSpec& engine = config.players.front().entrant.engine;
    for (const TunedParameter& parameter : config.rules.format.tune.parameters) {
        if (with_values(engine, {parameter}, {0}) == engine) {
            throw UsageError(fmt::format(
                R"({{{}}} is tuned, but is not in the "command", "setup" or "environment" of the )"
                "first engine, {}",
                parameter.name, in_quotes(engine.name)));
        }
    }
    if (config.rules.format.games % 2 != 0) {
        throw UsageError("the final match of a tuning counts pairs, so its \"games\" must be even");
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
    return on_failure.value_or(std::ranges::any_of(players, is_submission) ? OnFailure::forfeit
                                                                           : OnFailure::wait);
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
    const FormatSettings& format = config.rules.format;
    const int players = static_cast<int>(config.players.size());
    if (format.kind == TournamentFormat::tune && players > 0) {
        validate_tuning(config);
    } else if (players < 2) {
        throw UsageError(
            fmt::format("a tournament needs at least two engines, and has {}", players));
    }
    if (format.kind == TournamentFormat::sprt && players != 2) {
        throw UsageError(fmt::format("an SPRT is between two engines, not {}", players));
    }
    if (format.kind == TournamentFormat::sprt && format.games % 2 != 0) {
        throw UsageError("an SPRT counts pairs of games, so its \"games\" must be even");
    }
    if (format.kind == TournamentFormat::gauntlet && format.challengers >= players) {
        throw UsageError("a gauntlet needs more engines than \"challengers\"");
    }
    if (config.rules.adjudicate && !Adjudicator::applies_to(config.rules.rules)) {
        throw UsageError("\"adjudicate\" cannot prove games with free sides or limited stones");
    }
    for (const PlayerConfig& player : config.players) {
        // A copy would follow an entrant's links to files that its sandbox hides.
        if (player.snapshot && player.entrant.engine.launch.confinement.sandbox &&
            !player.matched_path.empty()) {
            throw UsageError(
                R"("snapshot" cannot apply to the entrants of "for_each" in a sandbox; if they are )"
                R"(your own programs, set "sandbox": false)");
        }
    }
    if (config.has_human() && (config.executor || config.concurrency > 1)) {
        throw UsageError("a human plays one game at a time, on this machine: leave out "
                         "\"executor\" and \"concurrency\"");
    }
}

} // namespace hexarena
