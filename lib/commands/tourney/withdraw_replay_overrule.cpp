#include <filesystem>
#include <string>

#include "lib/commands/tourney/commands.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/tournament/organiser.hpp"

namespace hexarena {
namespace {

Database open_for_writing(const std::filesystem::path& database) {
    return {database, Database::Access::write, print_notice};
}

} // namespace

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            bool undo) {
    Database open = open_for_writing(database);
    return withdraw_player(open, name, undo);
}

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            WithdrawalTerms terms) {
    Database open = open_for_writing(database);
    return withdraw_player(open, name, terms);
}

std::string withdraw_player(const std::filesystem::path& database, const WithdrawOptions& options) {
    if (!options.forfeit && !options.annul) {
        return withdraw_player(database, options.player, options.undo);
    }
    return withdraw_player(database, options.player,
                           options.forfeit ? WithdrawalTerms::forfeit : WithdrawalTerms::annul);
}

std::string order_replay(const std::filesystem::path& database, GameId game,
                         const std::string& grounds) {
    Database open = open_for_writing(database);
    return order_replay(open, game, grounds);
}

std::string overrule_game(const std::filesystem::path& database, GameId game,
                          const std::string& winner, const std::string& grounds) {
    Database open = open_for_writing(database);
    return overrule_game(open, game, winner, grounds);
}

} // namespace hexarena
