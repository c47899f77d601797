#include <optional>

#include <climits>
#include <fmt/format.h>

#include "formats/source/overwrite_checks.hpp"
#include "formats/source/typed_moves.hpp"
#include "lib/analysis/solution.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/rules/rules.hpp"
#include "tools/common/command.hpp"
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

/// Running out of time or memory is not a failure.
int solve_position(const SolveOptions& options) {
    require_place_for_picture(options.picture, options.position.sources.sources);
    const ChosenGame chosen = position_to_solve(options);
    Solution solution{.diagram = diagram_of(chosen.record),
                      .mover = options.to_move.value_or(colour_to_move(chosen.record)),
                      .has_all_moves = options.all};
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
                        "hex-analyze solve games.sgf --game 3 --move 40 --time 30 --format json");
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
    command.format(options.format);
    return command;
}

} // namespace hexarena
