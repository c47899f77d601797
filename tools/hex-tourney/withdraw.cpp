#include <filesystem>
#include <string>

#include "lib/event/run/requests.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

/// At most one flag is set. With none, the player's finished games stand.
struct WithdrawOptions {
    std::filesystem::path database;
    std::string player;
    bool forfeit = false;
    bool annul = false;
    bool undo = false;
};

void add_withdraw_options(CLI::App& command, WithdrawOptions& options) {
    add_database_argument(command, options.database);
    command.add_option("NAME", options.player, "The engine")->required();
    CLI::Option* forfeit =
        command.add_flag("--forfeit", options.forfeit, "It loses the games that it has left");
    CLI::Option* annul =
        command.add_flag("--annul", options.annul, "None of its games scores for anyone")
            ->excludes(forfeit);
    command.add_flag("--undo", options.undo, "Let it take part again")->excludes(forfeit, annul);
}

int withdraw_player(const WithdrawOptions& options) {
    if (options.undo) {
        return submit_request(options.database, ReinstateRequest{options.player});
    }
    using enum WithdrawalTerms;
    return submit_request(options.database,
                          WithdrawRequest{options.player, options.forfeit ? forfeit
                                                          : options.annul ? annul
                                                                          : stand});
}

} // namespace

ToolCommand withdraw_command() {
    return {.name = "withdraw",
            .place = 100,
            .summary = "Give an engine no more games",
            .examples = "hex-tourney withdraw league.db crashy --forfeit\n"
                        "hex-tourney withdraw league.db crashy --undo",
            .define = options_and_work(add_withdraw_options, withdraw_player)};
}

} // namespace hexarena
