#include <filesystem>
#include <string>

#include "lib/event/run/requests.hpp"
#include "lib/event/terms/game_job.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

struct ReplayOptions {
    std::filesystem::path database;
    GameId game = 0;
    std::string reason;
};

void add_replay_options(CLI::App& command, ReplayOptions& options) {
    add_database_argument(command, options.database);
    command.add_option("GAME", options.game, "Its number, as `games` lists it")->required();
    command.add_option("--reason", options.reason, "Why; this is recorded");
}

int order_replay(const ReplayOptions& options) {
    return submit_request(options.database, ReplayRequest{options.game, options.reason});
}

} // namespace

ToolCommand replay_command() {
    return {.name = "replay",
            .place = 110,
            .summary = "Set a game's result aside, so that it is played again",
            .examples = "hex-tourney replay league.db 17 --reason 'the machine was swapping'",
            .define = options_and_work(add_replay_options, order_replay)};
}

} // namespace hexarena
