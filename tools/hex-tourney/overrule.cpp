#include <filesystem>
#include <string>

#include "lib/event/run/requests.hpp"
#include "lib/event/terms/game_job.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

struct OverruleOptions {
    std::filesystem::path database;
    GameId game = 0;
    std::string reason;
    std::string winner;
};

void add_overrule_options(CLI::App& command, OverruleOptions& options) {
    add_database_argument(command, options.database);
    command.add_option("GAME", options.game, "Its number, as `games` lists it")->required();
    command.add_option("--reason", options.reason, "Why; this is recorded")->required();
    command.add_option("--winner", options.winner, "A player's name, first, second or none")
        ->required();
}

int overrule_game(const OverruleOptions& options) {
    return submit_request(options.database,
                          OverruleRequest{options.game, options.winner, options.reason});
}

} // namespace

ToolCommand overrule_command() {
    return {.name = "overrule",
            .place = 120,
            .summary = "Change a game's result; the original is kept",
            .examples =
                "hex-tourney overrule league.db 17 --winner mohex --reason 'operator error'",
            .define = options_and_work(add_overrule_options, overrule_game)};
}

} // namespace hexarena
