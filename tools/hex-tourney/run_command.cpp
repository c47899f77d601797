#include "lib/commands/tourney/commands.hpp"
#include "tools/common/value_options.hpp"
#include "tools/hex-tourney/commands.hpp"

namespace hexarena {

void add_run_command(Program& program) {
    const auto flags = std::make_shared<RunFlags>();
    const auto options = std::make_shared<RunOptions>();
    CLI::App& run = program.command(
        "run", "Play a tournament; run it again to resume or extend it",
        "hex-tourney run league.json --db league.db --concurrency 4\n"
        "hex-tourney run --engine 'old=./engine-1' --engine 'new=./engine-2 --seed {seed}' "
        "--board 11 --games 100 --time 60+0.5\n"
        "hex-tourney run --engine me=human --engine 'bot=hex-engine' --board 7 --openings none",
        [=] { return run_from_flags(*flags, *options); });
    run.add_option("CONFIG", flags->file, "A tournament in JSON; flags amend it")
        ->type_name("FILE");
    run.add_option(
           "--db", options->database,
           "Where games are stored (default: CONFIG's name with .db, or tournament-HASH.db)")
        ->type_name("FILE");
    run.add_option("--engine", flags->engines, "A player; the command `human` is you")
        ->type_name("NAME=COMMAND")
        ->allow_extra_args(false);
    run.add_option("--board", flags->board, "A side, or COLUMNSxROWS (default: 11)")
        ->type_name("SIZE");
    run.add_option("--games", flags->games, "Games in each pairing (default: 2)")->type_name("N");
    run.add_option("--time", flags->time, "Seconds, as in 300, 60+0.5, 5/move or 600+30/5")
        ->type_name("CLOCK");
    run.add_option("--move-timeout", flags->move_timeout, "The longest that any move may take")
        ->type_name("SECONDS");
    run.add_option("--openings", flags->openings,
                   "Lines of moves, games, or `none` (default: every first move)")
        ->type_name("SOURCE");
    run.add_flag("--no-swap", flags->no_swap, "Play without the swap rule");
    run.add_flag("--restart", flags->restart, "Start each engine afresh for each game");
    run.add_option("--seed", flags->seed, "Governs the openings and each {seed} (default: 1)")
        ->type_name("N");
    run.add_option("--concurrency", flags->concurrency, "Games at once (default: 1)")
        ->type_name("N");
    run.add_option("--log", flags->log, "Append all that is said to and by engines")
        ->type_name("FILE");
    run.add_option("--report", flags->report, "Keep an HTML report up to date")->type_name("FILE");
    run.add_flag("--accept-changes", options->accept_changes,
                 "Go on although an engine or a rule has changed; this is recorded");
    add_table_format_option(run, options->format);
}

} // namespace hexarena
