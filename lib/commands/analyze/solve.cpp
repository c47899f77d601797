#include <ostream>

#include <fmt/format.h>

#include "formats/source/overwrite_checks.hpp"
#include "lib/analysis/solution.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/analyze/commands.hpp"
#include "lib/commands/analyze/moves_option.hpp"
#include "lib/commands/analyze/threads_option.hpp"
#include "lib/commands/common/picture.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/search/position.hpp"
#include "lib/terminal/standard_output.hpp"
#include "lib/terminal/terminal.hpp"

namespace hexarena {
namespace {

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
    if (const Variant& variant = chosen.record.rules.variant; !has_ordinary_goal(variant)) {
        throw Error(fmt::format("the game is of the variant \"{}\", which the solver cannot judge",
                                to_string(variant)));
    }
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

} // namespace

int solve_position(const SolveOptions& options, std::ostream& out) {
    require_place_for_picture(options.picture, options.position.sources.sources);
    const ChosenGame chosen = position_to_solve(options);
    Solution solution{.diagram = diagram_of(chosen.record),
                      .mover = options.to_move.value_or(colour_to_move(chosen.record)),
                      .has_all_moves = options.all};
    solve_with_progress(solution, options);
    // The answer comes first, so that a picture that cannot be written does not lose it.
    if (options.picture.path != "-") {
        write_drawing(out, options.format == OutputFormat::json
                               ? solution_json(solution)
                               : solution_text(solution, wants_colour(Stream::output)));
    }
    if (!options.picture.path.empty()) {
        write_picture(options.picture, solution_svg(solution), out);
    }
    return chosen.exit_status;
}

} // namespace hexarena
