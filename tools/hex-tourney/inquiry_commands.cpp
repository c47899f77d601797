#include <iostream>

#include "lib/commands/tourney/commands.hpp"
#include "lib/engine/gtp/probe.hpp"
#include "tools/common/value_options.hpp"
#include "tools/hex-tourney/commands.hpp"

namespace hexarena {
namespace {

struct Inquiry {
    std::filesystem::path database;
    std::optional<GameId> game;
    std::vector<std::string> command;
    double timeout = 30;
    OutputFormat format = OutputFormat::text;
};

} // namespace

void add_inquiry_commands(Program& program) {
    const auto asked = std::make_shared<Inquiry>();
    CLI::App& status = program.command(
        "status", "Show standings, crosstable, ratings, faults and use of time, also during a run",
        "hex-tourney status league.db\nhex-tourney status league.db --format json",
        [=] { return print_status(asked->database, asked->format); });
    CLI::App& games = program.command(
        "games", "List the finished games with their numbers", "hex-tourney games league.db", [=] {
            write_game_list(asked->database, asked->format, std::cout);
            return 0;
        });
    CLI::App& faults = program.command(
        "faults", "List faults and void attempts, or show one game's transcript and stderr",
        "hex-tourney faults league.db\nhex-tourney faults league.db 17", [=] {
            write_faults(asked->database, asked->game, asked->format, std::cout);
            return 0;
        });
    for (CLI::App* command : {&status, &games, &faults}) {
        command->add_option("DB", asked->database, "A tournament database")
            ->type_name("FILE")
            ->required();
        add_table_format_option(*command, asked->format);
    }
    faults.add_option("GAME", asked->game, "A game's number");

    CLI::App& check = program.command(
        "check", "Try an engine: its dialect, sizes, swap, clock and protocol faults",
        "hex-tourney check hex-engine --level greedy\nhex-tourney check --format json ./my-engine",
        [=] {
            const ProbeReport report = probe_engine(asked->command, Seconds(asked->timeout));
            write_probe_report(report, asked->format, std::cout);
            return report.faults.empty() ? 0 : 1;
        });
    check
        .add_option("COMMAND", asked->command,
                    "The engine and its arguments; our options go before it")
        ->required();
    add_number(check, "--timeout", asked->timeout, 0.001, 1e6, "SECONDS",
               "The longest wait for any answer (default: 30)");
    check.positionals_at_end();
    add_format_option(check, asked->format);
}

} // namespace hexarena
