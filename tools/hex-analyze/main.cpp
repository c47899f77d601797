#include <iostream>
#include <string>

#include <climits>

#include "lib/commands/analyze/commands.hpp"
#include "tools/common/program.hpp"
#include "tools/common/value_options.hpp"
#include "tools/sources/source_options.hpp"

namespace hexarena {
namespace {

CLI::Option* add_engine_options(CLI::App& command, EngineOptions& engine, const std::string& help) {
    CLI::Option* program =
        command.add_option("--engine", engine.command, help)->type_name("COMMAND")->group("Engine");
    for (CLI::Option* option :
         {command.add_option("--setup", engine.setup, "A GTP command to send first (repeatable)")
              ->type_name("COMMAND")
              ->allow_extra_args(false),
          add_word(command, "--dialect", dialect_names(), "Its dialect, if not the one detected",
                   [&](int index) { engine.dialect = dialect_names()[index]; }),
          add_number(command, "--move-timeout", engine.move_timeout, 0.001, 1e6, "SECONDS",
                     "The longest wait for a move")
              ->capture_default_str(),
          command
              .add_option("--seed", engine.seed,
                          "For {seed} in the command, and for every random choice")
              ->type_name("N")
              ->capture_default_str()}) {
        option->group("Engine")->needs(program);
    }
    return program;
}

void add_threads_option(CLI::App& command, std::optional<int>& threads) {
    add_number(command, "--threads", threads, 1, 1024, "N",
               "Threads for the solver (default: one for each processor)");
}

void add_solve(Program& program, SolveOptions& options) {
    CLI::App& command =
        program.command("solve", "Prove who wins a position, without swap",
                        "hex-analyze solve --board 7 --moves \"d4 c3\"\n"
                        "hex-analyze solve --board 6 --all --svg openings.svg\n"
                        "hex-analyze solve games.sgf --game 3 --move 40 --time 30 --format json",
                        [&] { return solve_position(options, std::cout); });
    add_position_options(command, options.position);
    command.get_option("SOURCE")->required(false);
    command.get_option("--board")->description(
        "N or COLUMNSxROWS: the empty board to start from, or with a SOURCE the games to select");
    command.add_option("--moves", options.moves, "Moves to play first")->type_name("\"a1 b2\"");
    add_choice(command, "--to-move", options.to_move, Colour::black, {"black", "white"},
               "Who moves, if not the colour whose turn it is");
    command.add_flag("--all", options.all, "Find every winning move");
    add_number(command, "--time", options.seconds, 0.001, 1e8, "SECONDS", "Give up after this time")
        ->capture_default_str();
    add_number(command, "--memory", options.megabytes, 1, INT_MAX, "MB", "Give up at this size")
        ->capture_default_str();
    add_threads_option(command, options.threads);
    command.add_option("-o,--svg", options.picture.path, "Draw the answer on the board")
        ->type_name("FILE");
    add_force_option(command, {&options.picture.is_forced});
    add_format_option(command, options.format);
}

void add_review(Program& program, ReviewOptions& options) {
    CLI::App& command = program.command(
        "review", "Find where games were decided, and who threw away a win",
        "hex-analyze review games.sgf\n"
        "hex-analyze review league.db --game 7 -o reviewed.sgf --svg graph.svg\n"
        "hex-analyze review game.sgf --engine mohex --setup \"param_mohex max_time 1\" -o out.sgf",
        [&] { return review_games(options, std::cout); });
    add_source_options(command, options.sources);
    add_number(command, "--game", options.game, 1, INT_MAX, "N", "Only this of the selected games");
    add_number(command, "--effort", options.effort, 0.0, 1e9, "N",
               "Millions of solver steps for each position; 100 take about a second")
        ->capture_default_str();
    add_threads_option(command, options.threads);
    CLI::Option* output =
        command.add_option("-o,--output", options.output.path, "Write annotated SGF")
            ->type_name("FILE");
    command.add_flag("--split", options.split, "Write a file for each game into the folder -o")
        ->needs(output);
    command.add_option("--svg", options.picture.path, "Draw a graph of each game")
        ->type_name("FILE");
    add_force_option(command, {&options.output.is_forced, &options.picture.is_forced});
    add_table_format_option(command, options.format);
    add_engine_options(command, options.engine, "A GTP engine that adds its own view");
}

void add_losses(Program& program, LossesOptions& options) {
    CLI::App& command =
        program.command("losses", "Sum up where one player loses, and collect its proven mistakes",
                        "hex-analyze losses league.db --player mine\n"
                        "hex-analyze losses games/ --player 'mine*' -o mistakes.sgf",
                        [&] { return study_losses(options, std::cout); });
    add_source_options(command, options.sources);
    command.get_option("--player")
        ->required()
        ->description(
            "The player to study; * and ? are wildcards, and all that match count as one");
    add_number(command, "--effort", options.effort, 0.0, 1e9, "N",
               "Millions of solver steps for each position (default: 20, less for over 100 games)");
    add_threads_option(command, options.threads);
    command.add_option("-o,--output", options.suite.path, "Write its mistakes as a suite, in SGF")
        ->type_name("FILE");
    add_force_option(command, {&options.suite.is_forced});
    add_table_format_option(command, options.format);
}

void add_suite(Program& program, SuiteOptions& options) {
    CLI::App& command = program.command(
        "suite", "Score an engine on positions in which it must find a winning move",
        "hex-analyze suite mistakes.sgf --engine ./engine\n"
        "hex-analyze suite mistakes.sgf --engine ./engine --time 1/move --min-score 0.8",
        [&] { return run_suite(options, std::cout); });
    add_source_options(command, options.sources);
    add_engine_options(command, options.engine, "The GTP engine to test")->required();
    command.add_option("--time", options.time, "The clock that it is told of, as in 1/move")
        ->type_name("CLOCK");
    for (CLI::Option* option :
         {add_number(command, "--effort", options.effort, 0.0, 1e9, "N",
                     "Millions of solver steps to judge a move that is not marked"),
          add_number(command, "--min-score", options.least_score, 0.0, 1.0, "SHARE",
                     "Exit with 1 if it solves less than this share")}) {
        option->capture_default_str();
    }
    add_table_format_option(command, options.format);
}

void add_openings(Program& program, OpeningsOptions& options) {
    CLI::App& command =
        program.command("openings", "Count the moves played in a position, and their results",
                        "hex-analyze openings games/ --board 13 --unique\n"
                        "hex-analyze openings games/ --moves \"c2 swap\" --min-games 20\n"
                        "hex-analyze openings games/ --show swaps --svg swaps.svg",
                        [&] { return explore_openings(options, std::cout); });
    add_source_options(command, options.sources);
    command.add_option("--moves", options.moves, "The position, if not the empty board")
        ->type_name("\"a1 b2\"");
    add_number(command, "--min-games", options.least_games, 1, INT_MAX, "N",
               "Leave out rarer moves (default: 1, and 5 for a rate in the map)");
    CLI::Option* picture =
        command.add_option("-o,--svg", options.picture.path, "Draw a heat map")->type_name("FILE");
    add_force_option(command, {&options.picture.is_forced});
    add_choice(command, "--show", options.figure, OpeningFigure::wins, {"wins", "swaps", "games"},
               "The figure in the map; the first is the default")
        ->needs(picture);
    add_table_format_option(command, options.format);
}

void add_book(Program& program, BookOptions& options) {
    CLI::App& command =
        program.command("book", "Choose distinct, balanced openings for a tournament",
                        "hex-analyze book games/ --board 13 --unique --depth 2 -o openings.txt\n"
                        "hex-analyze book --engine \"hex-engine --seed {seed}\" --board 9 --count "
                        "10 -o openings.txt",
                        [&] { return write_book(options, std::cout); });
    add_source_options(command, options.sources);
    command.get_option("SOURCE")->required(false);
    BookStandard& standard = options.standard;
    for (CLI::Option* option :
         {add_number(command, "--depth", standard.depth, 1, 100, "N", "Stones in each opening"),
          add_number(command, "--count", standard.count, 1, 100'000, "N", "The most openings"),
          add_number(command, "--min-games", standard.least_games, 1, INT_MAX, "N",
                     "The decided games that an opening needs"),
          add_number(command, "--tolerance", standard.tolerance, 0.0, 0.5, "SHARE",
                     "How far Black's share of the wins may lie from 0.5")}) {
        option->capture_default_str();
    }
    command
        .add_option("-o,--output", options.output.path,
                    "Write the book here, and print its figures")
        ->type_name("FILE");
    add_force_option(command, {&options.output.is_forced, &options.games_file.is_forced});
    add_table_format_option(command, options.format);
    SelfPlayOptions& self_play = options.self_play;
    CLI::Option* engine =
        add_engine_options(command, self_play.engine, "Use this engine's self-play on --board");
    for (CLI::Option* option :
         {add_number(command, "--games", self_play.games, 2, 100'000, "N", "Games for a candidate"),
          add_number(command, "--concurrency", self_play.concurrency, 1, 1024, "N",
                     "Games at once"),
          command
              .add_option("--keep", options.games_file.path, "Append the games to this SGF file")
              ->type_name("FILE")}) {
        option->group("Engine")->needs(engine)->capture_default_str();
    }
}

} // namespace
} // namespace hexarena

int main(int argc, char** argv) {
    using namespace hexarena;
    Program program("hex-analyze", "Solve Hex positions, review games and study openings",
                    "hex-analyze solve --board 5 --all\n"
                    "hex-analyze review games.sgf -o reviewed.sgf\n"
                    "hex-analyze losses league.db --player mine -o mistakes.sgf\n"
                    "hex-analyze openings games/ --moves c2\n"
                    "hex-analyze book games/ --depth 2 -o openings.txt");
    SolveOptions solve;
    ReviewOptions review;
    LossesOptions losses;
    SuiteOptions suite;
    OpeningsOptions openings;
    BookOptions book;
    add_solve(program, solve);
    add_review(program, review);
    add_losses(program, losses);
    add_suite(program, suite);
    add_openings(program, openings);
    add_book(program, book);
    return program.run(argc, argv);
}
