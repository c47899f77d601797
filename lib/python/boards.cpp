// Drawing and solving the position of a game, which Python gives as a line of JSON.

#include <climits>
#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "formats/source/typed_moves.hpp"
#include "lib/analysis/solution.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/host.hpp"
#include "lib/game/draw/svg_board.hpp"
#include "lib/python/conversions.hpp"
#include "lib/python/long_work.hpp"
#include "lib/python/source_calls.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {
namespace {

GameRecord game_from_json(const std::string& json) {
    ParsedGames parsed = parse_games(json);
    for (const Diagnostic& diagnostic : parsed.diagnostics) {
        if (diagnostic.severity == Severity::error) {
            throw UsageError("the game is invalid: " + diagnostic.message);
        }
    }
    return std::move(parsed.games.at(0));
}

void cut_game(GameRecord& record, std::optional<int> move_count) {
    if (move_count > std::ssize(record.moves)) {
        throw UsageError(fmt::format("--move {} is beyond the game's {}", *move_count,
                                     counted(std::ssize(record.moves), "move")));
    }
    record.moves.resize(move_count.value_or(record.moves.size()));
}

py::tuple draw_game(const std::string& json, const py::dict& keywords) {
    ToolCommand command = command_for("diagram");
    std::optional<int> move_count;
    command.number("--move", move_count, 0, INT_MAX, "N", "");
    take_keywords(command, keywords);
    GameRecord record = game_from_json(json);
    cut_game(record, move_count);
    const Diagram diagram = diagram_of(record);
    const auto& [first, second] = record.players.values;
    const std::string title = first.empty() && second.empty() ? "" : first + " v " + second;
    return py::make_tuple(python_text(to_terminal(diagram)),
                          python_text(to_svg(diagram, {.title = title})));
}

struct SolveKeywords {
    std::string board = "11";
    std::optional<int> move_count;
    std::string moves;
    std::optional<Colour> to_move;
    bool all = false;
    double seconds = 0;
    int megabytes = 0;
    int threads = static_cast<int>(available_cpus().size());

    explicit SolveKeywords(const py::dict& keywords) {
        ToolCommand command = command_for("solve");
        command.option("--board", board, "SIZE", "");
        command.number("--move", move_count, 0, INT_MAX, "N", "");
        command.option("--moves", moves, "MOVES", "");
        command.choice("--to-move", to_move, Colour::black, {"black", "white"}, "");
        command.flag("--all", all, "");
        command.number("--time", seconds, 0.001, 1e8, "SECONDS", "")->required();
        command.number("--memory", megabytes, 1, INT_MAX, "MB", "")->required();
        command.number("--threads", threads, 1, 1024, "N", "");
        take_keywords(command, keywords);
    }
};

/// Without JSON, the game starts on the empty board.
py::tuple solve_game(const std::string& json, const py::dict& keywords) {
    const SolveKeywords options(keywords);
    GameRecord record = json.empty()
                            ? GameRecord{.rules = {.size = parse_board_option(options.board)}}
                            : game_from_json(json);
    cut_game(record, options.move_count);
    require_ordinary_goal(record.rules.variant);
    append_typed_moves(record, options.moves);
    Solution solution{.diagram = diagram_of(record),
                      .mover = options.to_move.value_or(colour_to_move(record)),
                      .has_all_moves = options.all};
    run_without_gil([&](const StopRequest& stop_request) {
        Budget budget{.deadline = SearchDeadline::in(options.seconds),
                      .most_bytes = static_cast<std::size_t>(options.megabytes) << 20};
        budget.on_progress = [&](const Budget&) {
            if (stop_request() != Interrupts::Request::none) {
                budget.deadline = SearchDeadline::in(0);
            }
        };
        fill_solution(solution, budget, {}, options.threads);
    });
    return py::make_tuple(solution_json(solution), solution_text(solution, false),
                          solution_svg(solution));
}

} // namespace

void bind_boards(py::module_& module) {
    module.def("draw", draw_game);
    module.def("solve", solve_game);
}

} // namespace hexarena
