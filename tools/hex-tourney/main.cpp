#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/commands/serve/commands.hpp"
#include "lib/commands/tourney/commands.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "tools/common/program.hpp"
#include "tools/common/value_options.hpp"
#include "tools/sources/source_options.hpp"

namespace hexarena {
namespace {

void add_database_argument(CLI::App& command, std::filesystem::path& database) {
    command.add_option("DB", database, "A tournament database")->type_name("FILE")->required();
}

CLI::Option* add_bind_option(CLI::App& command, ServeOptions& options) {
    return command
        .add_option("--bind", options.address,
                    "The address to listen on (default: 127.0.0.1; 0.0.0.0 for all)")
        ->type_name("ADDRESS");
}

void add_show_commands_flag(CLI::App& command, bool& is_set) {
    command.add_flag("--show-commands", is_set,
                     "Also show the engines' command lines and set-up in the page");
}

void add_run_command(Program& program) {
    const auto flags = std::make_shared<RunFlags>();
    const auto options = std::make_shared<RunOptions>();
    const auto server = std::make_shared<ServeOptions>(ServeOptions{.port = -1});
    CLI::App& run = program.command(
        "run", "Play a tournament; run it again to resume or extend it",
        "hex-tourney run league.json --db league.db --concurrency 4\n"
        "hex-tourney run --engine 'old=./engine-1' --engine 'new=./engine-2 --seed {seed}' "
        "--board 11 --games 100 --time 60+0.5\n"
        "hex-tourney run --engine new=./engine --engine old=./base --sprt 0,10 --exit-verdict\n"
        "hex-tourney run --engine me=human --engine 'bot=hex-engine' --board 7 --openings none",
        [=] {
            return server->port < 0 ? run_from_flags(*flags, *options)
                                    : run_and_serve(*flags, *options, *server);
        });
    run.add_option("CONFIG", flags->file, "A tournament in JSON; flags amend it")
        ->type_name("FILE");
    run.add_option(
           "--db", options->database,
           "Where games are stored (default: beside CONFIG, or tournament-HASH.db or sprt-HASH.db)")
        ->type_name("FILE");
    run.add_option("--engine", flags->engines,
                   "A player, or another command for one of CONFIG; `human` is you")
        ->type_name("[NAME=]COMMAND")
        ->allow_extra_args(false);
    run.add_option("--board", flags->board, "A side, or COLUMNSxROWS (default: 11)")
        ->type_name("SIZE");
    run.add_option("--games", flags->games, "Games in each pairing (default: 2), or to tune with")
        ->type_name("N");
    run.add_option("--sprt", flags->sprt,
                   "Test whether the first engine leads the second by ELO1, or only by ELO0")
        ->type_name("ELO0,ELO1[,ALPHA,BETA]");
    run.add_flag("--exit-verdict", options->exit_verdict,
                 "Exit with 0 if an SPRT accepts H1, 3 for H0, and 4 without a verdict");
    run.add_flag("--snapshot", flags->snapshot,
                 "Run copies of the engines, so that they can be rebuilt meanwhile");
    run.add_option("--time", flags->time, "Seconds, as in 300, 60+0.5, 5/move or 600+30/5")
        ->type_name("CLOCK");
    run.add_option("--move-timeout", flags->move_timeout, "The longest that any move may take")
        ->type_name("SECONDS");
    run.add_option("--openings", flags->openings,
                   "Lines of moves, games, or `none` (default: every first move)")
        ->type_name("SOURCE");
    run.add_flag("--no-swap", flags->no_swap, "Play without the swap rule");
    run.add_flag("--restart", flags->restart, "Start each engine afresh for each game");
    run.add_option("--seed", flags->seed, "Determines the openings and each {seed} (default: 1)")
        ->type_name("N");
    run.add_option("--concurrency", flags->concurrency, "Games at once (default: 1)")
        ->type_name("N");
    run.add_option("--log", flags->log, "Append all commands to engines, and their replies")
        ->type_name("FILE");
    run.add_option("--report", flags->report, "Keep an HTML report up to date")->type_name("FILE");
    run.add_flag("--evaluations", flags->evaluations, "Keep each engine's opinion of its moves");
    CLI::Option* serve =
        add_number(run, "--serve", server->port, 0, 65535, "PORT",
                   "Show the tournament in browsers meanwhile; 0 takes a free port");
    add_bind_option(run, *server)->needs(serve);
    add_show_commands_flag(run, flags->show_commands);
    run.add_flag("--quiet", options->quiet, "Show faults and warnings, and no progress");
    run.add_flag("--replay-changed", options->replay_changed,
                 "Set aside the games of every engine that has changed, and play them again");
    run.add_flag("--accept-changes", options->accept_changes,
                 "Go on although an engine or a rule has changed; this is recorded");
    add_force_option(run, {&options->force});
    add_table_format_option(run, options->format);
}

/// The options of the commands that change nothing.
struct InquiryOptions {
    std::filesystem::path database;
    std::optional<GameId> game;
    OutputFile folder;
    OutputFormat format = OutputFormat::text;
};

void add_inquiry_commands(Program& program) {
    const auto options = std::make_shared<InquiryOptions>();
    CLI::App& status = program.command(
        "status", "Show standings, crosstable, ratings, faults and use of time, also during a run",
        "hex-tourney status league.db\nhex-tourney status league.db --format json",
        [=] { return print_status(options->database, options->format); });
    CLI::App& games = program.command(
        "games", "List the finished games with their numbers", "hex-tourney games league.db", [=] {
            write_game_list(options->database, options->format, std::cout);
            return 0;
        });
    CLI::App& faults = program.command(
        "faults", "List faults and void attempts, or show one game's transcript and stderr",
        "hex-tourney faults league.db\nhex-tourney faults league.db 17", [=] {
            write_faults(options->database, options->game, options->format, std::cout);
            return 0;
        });
    for (CLI::App* command : {&status, &games, &faults}) {
        add_database_argument(*command, options->database);
        add_table_format_option(*command, options->format);
    }
    faults.add_option("GAME", options->game, "A game's number");

    CLI::App& handouts = program.command(
        "handouts", "Give each entrant a folder with its summary, its games and its faults",
        "hex-tourney handouts class.db -o handouts",
        [=] { return write_handout_folders(options->database, options->folder); });
    add_database_argument(handouts, options->database);
    handouts.add_option("-o,--output", options->folder.path, "Gets a folder for each entrant")
        ->type_name("FOLDER")
        ->required();
    add_force_option(handouts, {&options->folder.is_forced});
}

void add_watching_commands(Program& program) {
    const auto database = std::make_shared<std::filesystem::path>();
    const auto options = std::make_shared<ServeOptions>();
    CLI::App& watch =
        program.command("watch", "Follow a tournament in this terminal, with its boards",
                        "hex-tourney watch league.db", [=] { return watch_tournament(*database); });
    CLI::App& serve = program.command(
        "serve", "Show a tournament live in browsers, read-only",
        "hex-tourney serve league.db\nhex-tourney serve league.db --port 8000 --bind 0.0.0.0",
        [=] { return serve_tournament(*database, *options); });
    add_database_argument(watch, *database);
    add_database_argument(serve, *database);
    add_number(serve, "--port", options->port, 0, 65535, "N", "0 takes a free one (default: 8080)");
    add_bind_option(serve, *options);
    add_show_commands_flag(serve, options->show_commands);
}

void add_engine_flags(CLI::App& command, EngineFlags& flags, const std::string& command_help) {
    command.add_option("COMMAND", flags.command, command_help)->required();
    add_word(command, "--protocol", protocol_names(), "What it speaks (default: gtp)",
             [&flags](int index) { flags.protocol = protocol_names()[index]; });
    command.add_option("--entry", flags.entry, "The class or function of a Python agent")
        ->type_name("NAME");
    add_word(command, "--dialect", dialect_names(), "Its dialect of GTP (default: detected)",
             [&flags](int index) { flags.dialect = dialect_names()[index]; });
    command.add_option("--setup", flags.setup, "A GTP command to send after each start")
        ->type_name("COMMAND")
        ->allow_extra_args(false);
    command.add_option("--board", flags.board, "A side, or COLUMNSxROWS (default: the protocol's)")
        ->type_name("SIZE");
    command.add_flag("--no-swap", flags.no_swap, "Play without the swap rule");
    command.positionals_at_end();
}

void add_engine_commands(Program& program) {
    const auto options = std::make_shared<CheckOptions>();
    CLI::App& check = program.command(
        "check", "Play trial games with an engine, or with every entrant, and give a verdict",
        "hex-tourney check hex-engine --level greedy\n"
        "hex-tourney check --protocol havana --board 7 python3 player.py\n"
        "hex-tourney check class.json",
        [=] { return run_check(*options); });
    add_engine_flags(
        check, options->engine,
        "The engine and its arguments, after our options; or a tournament's .json file");
    check.add_option("--time", options->time, "The clock of its games, as in 300 or 5/move")
        ->type_name("CLOCK");
    add_number(check, "--timeout", options->timeout, 0.001, 1e6, "SECONDS",
               "The longest wait for an answer that no clock limits (default: 30)");
    add_format_option(check, options->format);

    const auto timeout = std::make_shared<double>(GameTerms::default_move_timeout.count());
    CLI::App& bridge = program.command(
        "bridge", "Present an engine of any protocol as GTP, for HexGui and hex-analyze",
        "hex-tourney bridge --protocol manchester python3 agents/Group7/Agent.py",
        [=] { return run_bridge(options->engine, Seconds(*timeout)); });
    add_engine_flags(bridge, options->engine, "The engine and its arguments, after our options");
    add_number(bridge, "--timeout", *timeout, 0.001, 1e6, "SECONDS",
               "The longest that a move may take (default: 600)");
}

/// The options of `withdraw`, `replay`, `overrule` and `enter`.
struct OrganiserOptions {
    std::filesystem::path database;
    WithdrawOptions withdrawal;
    GameId game = 0;
    std::string winner;
    std::string reason;
    SourceOptions sources;
};

int confirm(const std::string& event) {
    print_notice(event);
    return 0;
}

void add_organiser_commands(Program& program) {
    const auto options = std::make_shared<OrganiserOptions>();
    CLI::App& withdraw = program.command(
        "withdraw", "Give an engine no more games",
        "hex-tourney withdraw league.db crashy --forfeit\n"
        "hex-tourney withdraw league.db crashy --undo",
        [=] { return confirm(withdraw_player(options->database, options->withdrawal)); });
    CLI::App& replay = program.command(
        "replay", "Set a game's result aside, so that it is played again",
        "hex-tourney replay league.db 17 --reason 'the machine was swapping'",
        [=] { return confirm(order_replay(options->database, options->game, options->reason)); });
    CLI::App& overrule = program.command(
        "overrule", "Change a game's result; the original is kept",
        "hex-tourney overrule league.db 17 --winner mohex --reason 'operator error'", [=] {
            return confirm(
                overrule_game(options->database, options->game, options->winner, options->reason));
        });
    CLI::App& enter =
        program.command("enter", "Enter games that were played elsewhere, from their records",
                        "hex-tourney enter league.db game.sgf",
                        [=] { return confirm(enter_games(options->database, options->sources)); });
    for (CLI::App* command : {&withdraw, &replay, &overrule, &enter}) {
        add_database_argument(*command, options->database);
    }
    withdraw.add_option("NAME", options->withdrawal.player, "The engine")->required();
    CLI::Option* forfeit = withdraw.add_flag("--forfeit", options->withdrawal.forfeit,
                                             "It loses the games that it has left");
    CLI::Option* annul =
        withdraw
            .add_flag("--annul", options->withdrawal.annul, "None of its games scores for anyone")
            ->excludes(forfeit);
    withdraw.add_flag("--undo", options->withdrawal.undo, "Let it take part again")
        ->excludes(forfeit, annul);
    for (CLI::App* command : {&replay, &overrule}) {
        command->add_option("GAME", options->game, "Its number, as `games` lists it")->required();
        command->add_option("--reason", options->reason, "Why; this is recorded")
            ->required(command == &overrule);
    }
    overrule.add_option("--winner", options->winner, "A player's name, first, second or none")
        ->required();
    add_source_options(enter, options->sources);
}

void add_run_control_commands(Program& program) {
    const auto database = std::make_shared<std::filesystem::path>();
    const auto finish_games = std::make_shared<bool>(false);
    CLI::App& pause =
        program.command("pause", "Make a run wait, with the clocks stopped after the present moves",
                        "hex-tourney pause league.db\nhex-tourney pause league.db --finish-games",
                        [=] { return confirm(pause_run(*database, *finish_games)); });
    CLI::App& resume =
        program.command("resume", "Let a paused run go on", "hex-tourney resume league.db",
                        [=] { return confirm(resume_run(*database)); });
    CLI::App& reload = program.command(
        "reload", "Make a run read its file again, and take in new engines",
        "hex-tourney reload league.db", [=] { return confirm(reload_run(*database)); });
    for (CLI::App* command : {&pause, &resume, &reload}) {
        add_database_argument(*command, *database);
    }
    pause.add_flag("--finish-games", *finish_games, "Let the running games finish");
}

void add_worker_command(Program& program) {
    const auto batch = std::make_shared<std::filesystem::path>();
    const auto games_at_once = std::make_shared<int>(1);
    CLI::App& worker = program.command(
        "worker", "Play one batch of games on a cluster's node; run has Slurm start this",
        "hex-tourney worker league.db.slurm/5be1c07a92d4/hexarena-0000001-8f3a60c1de/0.jobs",
        [=] { return run_worker(*batch, *games_at_once); });
    worker.add_option("BATCH", *batch, "A batch in the folder that the nodes share")
        ->type_name("FILE")
        ->required();
    add_number(worker, "--concurrency", *games_at_once, 1, 1000, "N", "Games at once (default: 1)");
}

} // namespace
} // namespace hexarena

int main(int argc, char** argv) {
    using namespace hexarena;
    Program program("hex-tourney", "Runs refereed tournaments between Hex engines.",
                    "hex-tourney run league.json --db league.db\n"
                    "hex-tourney run --engine 'a=hex-engine --level greedy' --engine "
                    "'b=hex-engine' --games 20\n"
                    "hex-tourney status league.db\n"
                    "hex-tourney check ./my-engine --gtp");
    add_run_command(program);
    add_inquiry_commands(program);
    add_watching_commands(program);
    add_engine_commands(program);
    add_organiser_commands(program);
    add_run_control_commands(program);
    add_worker_command(program);
    return program.run(argc, argv);
}
