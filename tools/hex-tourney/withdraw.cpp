#include <filesystem>
#include <string>

#include "lib/event/run/requests.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {

ToolCommand withdraw_command() {
    ToolCommand command("withdraw", 100, "Give an engine no more games",
                        "hex-tourney withdraw league.db crashy --forfeit\n"
                        "hex-tourney withdraw league.db crashy --undo");
    const auto& database = add_database_argument(command);
    auto& player = command.keep<std::string>();
    bool& forfeits = command.keep(false);
    bool& annuls = command.keep(false);
    bool& undoes = command.keep(false);
    command.option("NAME", player, "TEXT", "The engine")->required();
    command.flag("--forfeit", forfeits, "It loses the games that it has left");
    command.flag("--annul", annuls, "None of its games scores for anyone")->excludes("--forfeit");
    command.flag("--undo", undoes, "Let it take part again")->excludes("--forfeit", "--annul");
    command.runs([&] {
        using enum WithdrawalTerms;
        const WithdrawalTerms terms = forfeits ? forfeit : annuls ? annul : stand;
        return undoes ? submit_request(database, ReinstateRequest{player})
                      : submit_request(database, WithdrawRequest{player, terms});
    });
    return command;
}

} // namespace hexarena
