#include <iostream>

#include "formats/text/unicode.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "tools/hex-tourney/commands.hpp"
#include "tools/sources/source_options.hpp"

namespace hexarena {
namespace {

struct Order {
    std::filesystem::path database;
    std::string player;
    GameId game = 0;
    std::string reason;
    bool undo = false;
    bool forfeit = false;
    bool annul = false;
    SourceOptions sources;
};

int confirm(const std::string& event) {
    std::cerr << printable_lines(event) << '\n';
    return 0;
}

std::string withdraw_as_ordered(const Order& order) {
    if (!order.forfeit && !order.annul) {
        return withdraw_player(order.database, order.player, order.undo);
    }
    return withdraw_player(order.database, order.player,
                           order.forfeit ? WithdrawalTerms::forfeit : WithdrawalTerms::annul);
}

} // namespace

void add_organiser_commands(Program& program) {
    const auto order = std::make_shared<Order>();
    CLI::App& withdraw = program.command("withdraw", "Give an engine no more games",
                                         "hex-tourney withdraw league.db crashy "
                                         "--forfeit\nhex-tourney withdraw league.db crashy --undo",
                                         [=] { return confirm(withdraw_as_ordered(*order)); });
    CLI::App& replay = program.command(
        "replay", "Set a game's result aside, so that the next run plays it again",
        "hex-tourney replay league.db 17 --reason 'the machine was swapping'",
        [=] { return confirm(order_replay(order->database, order->game, order->reason)); });
    CLI::App& overrule = program.command(
        "overrule", "Change a game's result; the original is kept",
        "hex-tourney overrule league.db 17 --winner mohex --reason 'operator error'", [=] {
            return confirm(
                overrule_game(order->database, order->game, order->player, order->reason));
        });
    CLI::App& enter =
        program.command("enter", "Enter games that were played elsewhere, from their records",
                        "hex-tourney enter league.db game.sgf",
                        [=] { return confirm(enter_games(order->database, order->sources)); });
    for (CLI::App* command : {&withdraw, &replay, &overrule, &enter}) {
        command->add_option("DB", order->database, "A tournament database")
            ->type_name("FILE")
            ->required();
    }
    withdraw.add_option("NAME", order->player, "The engine")->required();
    CLI::Option* forfeit =
        withdraw.add_flag("--forfeit", order->forfeit, "It loses the games that it has left");
    CLI::Option* annul =
        withdraw.add_flag("--annul", order->annul, "None of its games scores for anyone")
            ->excludes(forfeit);
    withdraw.add_flag("--undo", order->undo, "Let it take part again")->excludes(forfeit, annul);
    for (CLI::App* command : {&replay, &overrule}) {
        command->add_option("GAME", order->game, "Its number, as `games` lists it")->required();
        command->add_option("--reason", order->reason, "Why; this is recorded")
            ->required(command == &overrule);
    }
    overrule.add_option("--winner", order->player, "A player's name, first, second or none")
        ->required();
    add_source_options(enter, order->sources);
}

} // namespace hexarena
