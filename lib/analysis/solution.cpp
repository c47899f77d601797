#include "lib/analysis/solution.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/draw/figure.hpp"
#include "lib/search/position.hpp"

namespace hexarena {
namespace {

constexpr const char* winning_fill = "#7fcf9a";
constexpr const char* losing_fill = "#f3f1ec";
constexpr const char* unknown_fill = "#f2c96b";

std::string headline_of(const Solution& solution) {
    if (const auto winner = solution.diagram.board.winner()) {
        return fmt::format("{} has won.", capital_name(*winner));
    }
    const auto winner = solution.values.winner;
    return fmt::format("{} to move: {}.", capital_name(solution.mover),
                       winner ? fmt::format("{} wins", capital_name(*winner))
                              : "the winner is unknown");
}

Diagram with_values(const Solution& solution) {
    Diagram diagram = solution.diagram;
    for (const Cell cell : solution.values.winning) {
        diagram.marks[cell] = {winning_fill, "+"};
    }
    for (const Cell cell : solution.values.losing) {
        diagram.marks[cell] = {losing_fill, ""};
    }
    for (const Cell cell : solution.values.unknown) {
        diagram.marks[cell] = {unknown_fill, "?"};
    }
    return diagram;
}

/// Finds who wins, and one winning move if that is the mover.
MoveValues solve_for_one_move(const Board& board, Colour mover, Budget& budget, int threads) {
    const Verdict verdict = HexSolver(board, threads).solve(mover, budget);
    MoveValues values{verdict.winner};
    if (verdict.winner == mover && !board.winner()) {
        const auto urgent = connecting_cells(board, mover);
        const auto& choices = verdict.carrier.empty() ? board.empty_cells() : verdict.carrier;
        values.winning = {!urgent.empty() ? urgent.front()
                                          : verdict.winning_move.value_or(choices.front())};
    }
    return values;
}

} // namespace

void require_ordinary_goal(const Variant& variant) {
    if (!has_ordinary_goal(variant)) {
        throw Error(fmt::format("the game is of the variant \"{}\", which the solver cannot judge",
                                to_string(variant)));
    }
}

void fill_solution(Solution& solution, Budget& budget,
                   const std::function<void(int)>& on_moves_left, int threads) {
    const Board& board = solution.diagram.board;
    const Colour mover = solution.mover;
    solution.values = solution.has_all_moves
                          ? solve_every_move(board, mover, budget, on_moves_left, threads)
                          : solve_for_one_move(board, mover, budget, threads);
    solution.positions = budget.positions;
    if (!solution.values.winner || !solution.values.unknown.empty()) {
        solution.limit = budget.is_out_of_memory ? "memory" : "time";
    }
}

std::string solution_text(const Solution& solution, bool colour) {
    const MoveValues& values = solution.values;
    std::string text =
        to_terminal(with_values(solution), colour) + '\n' + headline_of(solution) + '\n';
    if (!values.winning.empty()) {
        text +=
            fmt::format("{} (+): {}\n",
                        solution.has_all_moves ? counted(std::ssize(values.winning), "winning move")
                                               : "A winning move",
                        to_string(values.winning));
    }
    if (!values.unknown.empty()) {
        text += fmt::format("{} (?): {}\n", counted(std::ssize(values.unknown), "unknown move"),
                            to_string(values.unknown));
    }
    if (!solution.limit.empty()) {
        text += fmt::format("Out of {0} after {1}; --{0} allows more.\n", solution.limit,
                            counted(solution.positions, "position"));
    }
    return text;
}

std::string solution_json(const Solution& solution) {
    return json_text(solution_object(solution)) + '\n';
}

nlohmann::ordered_json solution_object(const Solution& solution) {
    const MoveValues& values = solution.values;
    using nlohmann::ordered_json;
    return {{"winner", values.winner ? name_of(*values.winner) : "unknown"},
            {"winning_moves", names_of(values.winning)},
            {"unknown_moves", names_of(values.unknown)},
            {"to_move", name_of(solution.mover)},
            {"positions", solution.positions},
            {"limit", solution.limit.empty() ? ordered_json() : ordered_json(solution.limit)}};
}

std::string solution_svg(const Solution& solution) {
    std::vector<LegendEntry> legend{{winning_fill, "wins"}};
    if (solution.has_all_moves) {
        legend.push_back({losing_fill, "loses"});
    }
    if (!solution.values.unknown.empty()) {
        legend.push_back({unknown_fill, "unknown"});
    }
    return board_map(with_values(solution), headline_of(solution), legend,
                     solution.has_all_moves ? "Without swap." : "Other moves may win too.");
}

} // namespace hexarena
