#include "lib/event/config/tuning_players.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace hexarena {

TournamentConfig with_tuning_players(TournamentConfig config) {
    FormatSettings& format = config.rules.format;
    if (format.kind != TournamentFormat::tune) {
        return config;
    }
    format.tune.seed = config.rules.seed;
    if (format.games == 0) {
        format.games = 2 * std::max(10, format.tune.games / 10);
    }
    PlayerConfig engine = config.players.front();
    config.players.erase(config.players.begin());
    engine.entrant.changes_setup = true;
    std::vector<PlayerConfig> players;
    for (const char* suffix : {"+", "-", " (tuned)", " (start)"}) {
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
