#include <optional>
#include <unistd.h>

#include <climits>
#include <fmt/format.h>

#include "formats/source/overwrite_checks.hpp"
#include "formats/source/typed_moves.hpp"
#include "lib/analysis/labeller.hpp"
#include "lib/analysis/solution.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/game/rules/rules.hpp"
#include "tools/common/command.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-analyze/options.hpp"

namespace hexarena {
namespace {

struct SolveOptions {
    PositionChoice position; ///< Without sources: the empty board of the selection's size.
    std::string moves;       ///< Further moves, played from that position.
    std::optional<Colour> to_move;
    bool all = false;
    bool each = false;
    double seconds = 600;
    int megabytes = 2048;
    OutputFormat format = OutputFormat::text;
    OutputFile picture;
    std::optional<int> threads; ///< By default, one for each processor.
};

ChosenGame position_to_solve(const SolveOptions& options) {
    const PositionChoice& choice = options.position;
    ChosenGame chosen;
    if (!choice.sources.sources.empty()) {
        chosen = choose_game(choice);
        chosen.record.moves.resize(chosen.move_count);
    } else if (choice.game || choice.move) {
        throw UsageError("--game and --move choose from a SOURCE; for a list of moves use --moves");
    } else if (choice.sources.selection.size || !options.moves.empty()) {
        chosen.record.rules.size = choice.sources.selection.size.value_or(BoardSize{});
    } else {
        throw UsageError("name a SOURCE, or give --board SIZE and perhaps --moves");
    }
    require_ordinary_goal(chosen.record.rules.variant);
    append_typed_moves(chosen.record, options.moves);
    return chosen;
}

void solve_with_progress(Solution& solution, const SolveOptions& options) {
    StatusLine status;
    Budget budget{.deadline = SearchDeadline::in(options.seconds),
                  .most_bytes = static_cast<std::size_t>(options.megabytes) << 20};
    int open_moves = 0;
    budget.on_progress = [&](const Budget& spent) {
        if (status.is_due()) {
            status.show(
                fmt::format("Solving: {}{}, {:.0f} of {:g} s", counted(spent.positions, "position"),
                            open_moves > 0 ? ", " + counted(open_moves, "move") + " to go" : "",
                            options.seconds - spent.deadline.seconds_left(), options.seconds));
        }
    };
    fill_solution(
        solution, budget, [&](int count) { open_moves = count; }, thread_count(options.threads));
}

Solution solution_to_find(const GameRecord& record, const SolveOptions& options) {
    return {.diagram = diagram_of(record),
            .mover = options.to_move.value_or(colour_to_move(record)),
            .has_all_moves = options.all};
}

/// Throws `Error` if the game has no such position, or the solver cannot take it.
Solution position_in(GameRecord& record, const SolveOptions& options) {
    const std::size_t move_count = options.position.move.value_or(record.moves.size());
    if (move_count > record.moves.size()) {
        throw Error(fmt::format("--move {} is beyond the game's {}", move_count,
                                counted(std::ssize(record.moves), "move")));
    }
    record.moves.resize(move_count);
    require_ordinary_goal(record.rules.variant);
    append_typed_moves(record, options.moves);
    Solution solution = solution_to_find(record, options);
    if (!HexSolver::can_take(solution.diagram.board)) {
        throw Error(
            fmt::format("the position has more than the {} empty cells that the solver takes",
                        HexSolver::most_empty_cells));
    }
    return solution;
}

/// A game that cannot be solved has its line too, so that lines and games stay in step.
int solve_each(const SolveOptions& options) {
    SourceOptions sources = options.position.sources;
    sources.keep_positions = sources.keep_invalid = true;
    parse_typed_moves(options.moves, "--moves"); // A slip is refused once, and not for each game.
    StatusLine status;
    const bool shows_progress = !is_interactive(Stream::output);
    // `std::cout` is tied to the diagnostics, which another thread writes.
    Labeller labeller(
        {.seconds = options.seconds,
         .bytes = static_cast<std::size_t>(options.megabytes) << 20,
         .threads = thread_count(options.threads),
         .write = [](std::string_view text) { write_all(STDOUT_FILENO, text, "standard output"); },
         .on_progress =
             [&](std::int64_t lines) {
                 if (shows_progress && status.is_due()) {
                     status.show("Solved " + counted(lines, "position"));
                 }
             }});
    DiagnosticPrinter printer(!sources.all_findings);
    SourceReader reader(sources, [&](const Diagnostic& finding) {
        status.clear();
        printer.print(finding);
    });
    std::int64_t count = 0;
    reader.read([&](const SourceGame& game) {
        GameToLabel task;
        task.number = ++count;
        task.source = game.file;
        try {
            if (const auto code = game.parsed.findings.first_error(); !code.empty()) {
                task.error = fmt::format("the game is invalid [{}]", code);
            } else {
                task.solution = position_in(game.record, options);
                task.move_count = game.record.moves.size();
            }
        } catch (const Error& error) {
            task.error = error.what();
            reader.report({.code = "unsolvable",
                           .message = task.error,
                           .file = game.file,
                           .game = game.number});
        }
        labeller.add(std::move(task));
    });
    labeller.finish();
    status.clear();
    printer.finish();
    if (count == 0) {
        reader.summary().fail_for_lack_of_games();
    }
    return reader.summary().exit_status();
}

/// Running out of time or memory is not a failure.
int solve_position(const SolveOptions& options) {
    if (options.each) {
        return solve_each(options);
    }
    require_place_for_picture(options.picture, options.position.sources.sources);
    const ChosenGame chosen = position_to_solve(options);
    Solution solution = solution_to_find(chosen.record, options);
    solve_with_progress(solution, options);
    // The answer comes first, so that a picture that cannot be written does not lose it.
    if (options.picture.path != "-") {
        write_drawing(options.format == OutputFormat::json
                          ? solution_json(solution)
                          : solution_text(solution, wants_colour(Stream::output)));
    }
    if (!options.picture.path.empty()) {
        write_picture(options.picture, solution_svg(solution));
    }
    return chosen.exit_status;
}

} // namespace

ToolCommand solve_command() {
    ToolCommand command("solve", 10, "Prove who wins a position, without swap",
                        "hex-analyze solve --board 7 --moves \"d4 c3\"\n"
                        "hex-analyze solve --board 6 --all --svg openings.svg\n"
                        "hex-analyze solve games.sgf --game 3 --move 40 --time 30 --format json\n"
                        "hex-analyze solve positions.jsonl --each --all --time 1 > labels.jsonl");
    auto& options = command.runs(solve_position);
    add_position_options(command, options.position);
    command.find("SOURCE")->required(false);
    command.find("--board")->description(
        "N or COLUMNSxROWS: the empty board to start from, or with a SOURCE the games to select");
    command.option("--moves", options.moves, "\"a1 b2\"", "Moves to play first");
    command.choice("--to-move", options.to_move, Colour::black, {"black", "white"},
                   "Who moves, if not the colour whose turn it is");
    command.flag("--all", options.all, "Find every winning move");
    command.number("--time", options.seconds, 0.001, 1e8, "SECONDS", "Give up after this time")
        ->capture_default_str();
    command.number("--memory", options.megabytes, 1, INT_MAX, "MB", "Give up at this size")
        ->capture_default_str();
    add_threads_option(command, options.threads);
    command.output("-o,--svg", options.picture, "Draw the answer on the board");
    command
        .flag("--each", options.each,
              "Solve a position of every game, and write a line of JSON for each; --time and "
              "--memory are then for each position")
        ->needs("SOURCE")
        ->excludes("--game")
        ->excludes("--svg");
    command.format(options.format);
    return command;
}

} // namespace hexarena
