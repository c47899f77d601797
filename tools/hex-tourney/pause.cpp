#include <filesystem>

#include "lib/event/run/requests.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

struct PauseOptions {
    std::filesystem::path database;
    bool finish_games = false;
};

void add_pause_options(CLI::App& command, PauseOptions& options) {
    add_database_argument(command, options.database);
    command.add_flag("--finish-games", options.finish_games, "Let the running games finish");
}

int pause_run(const PauseOptions& options) {

    return submit_request(options.database, PauseRequest{options.finish_games});
}

} // namespace

ToolCommand pause_command() {
    return {.name = "pause",
            .place = 140,
            .summary = "Make a run wait, with the clocks stopped after the present moves",
            .examples = "hex-tourney pause league.db\nhex-tourney pause league.db --finish-games",
            .define = options_and_work(add_pause_options, pause_run)};
}

} // namespace hexarena
