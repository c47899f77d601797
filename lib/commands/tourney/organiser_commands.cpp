#include <filesystem>
#include <string>

#include "lib/base/core/error.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/event/run/organiser_request.hpp"
#include "lib/terminal/diagnostic_printer.hpp"

namespace hexarena {

using OrganiserCommand = OrganiserRequest::Kind;

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            bool undo) {
    return submit(database, {undo ? OrganiserCommand::reinstate : OrganiserCommand::withdraw, name},
                  print_notice);
}

std::string withdraw_player(const std::filesystem::path& database, const std::string& name,
                            WithdrawalTerms terms) {
    return submit(database, {OrganiserCommand::withdraw, name, terms}, print_notice);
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
    return submit(database, {.kind = OrganiserCommand::replay, .game = game, .grounds = grounds},
                  print_notice);
}

std::string overrule_game(const std::filesystem::path& database, GameId game,
                          const std::string& winner, const std::string& grounds) {
    return submit(
        database,
        {.kind = OrganiserCommand::overrule, .name = winner, .game = game, .grounds = grounds},
        print_notice);
}

std::string enter_games(const std::filesystem::path& database, const SourceOptions& sources) {
    OrganiserRequest request{OrganiserCommand::enter};
    const SourceSummary summary = read_sources(
        sources, [&](const SourceGame& game) { request.records.push_back(game.record); });
    if (request.records.empty()) {
        summary.fail_for_lack_of_games();
    }
    if (summary.errors > 0) {
        throw Error("a record has errors, so no game was entered");
    }
    return submit(database, request, print_notice);
}

std::string pause_run(const std::filesystem::path& database, bool finish_games) {
    return submit(database,
                  {finish_games ? OrganiserCommand::pause_after_games : OrganiserCommand::pause},
                  print_notice);
}

std::string resume_run(const std::filesystem::path& database) {
    return submit(database, {OrganiserCommand::go_on}, print_notice);
}

std::string reload_run(const std::filesystem::path& database) {
    return submit(database, {OrganiserCommand::reload}, print_notice);
}

} // namespace hexarena
