#include "lib/analysis/losses/suite.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

Game game_to_ask(const GameRecord& record) {
    if (!record.setup) {
        return {record.rules, record.moves};
    }
    Game game({.size = record.rules.size, .swap = false, .variant = record.rules.variant});
    PerColour<std::vector<Cell>> left = record.setup->stones;
    while (!left[Colour::black].empty() || !left[Colour::white].empty() ||
           game.colour_to_move() != record.setup->to_move) {
        std::vector<Cell>& own = left[game.colour_to_move()];
        game.play(own.empty() ? Move::pass() : Move::stone(own.back()));
        own.resize(own.empty() ? 0 : own.size() - 1);
    }
    return game;
}

/// A file may write a swap as an exchange of sides, and its marks are then reflected as its stones
/// are. The colour of the first stone after the swap tells.
SwapForm form_of_marks(const SgfTree& tree, const Game& game) {
    std::vector<const SgfValue*> moves;
    for (auto node = SgfTree::root; node != SgfTree::none; node = tree.first_child(node)) {
        for (const SgfValue& value : tree.values(node)) {
            if (is_move_id(value.id)) {
                moves.push_back(&value);
            }
        }
    }
    if (!game.was_swapped() || moves.size() < 2) {
        return SwapForm::pieces;
    }
    const bool exchanges_sides =
        moves.size() > 2 ? moves[2]->id == "W" : moves[1]->raw == sgf_swap_word(SwapForm::sides);
    return exchanges_sides ? SwapForm::sides : SwapForm::pieces;
}

std::vector<Cell> marked_cells(const SgfTree& tree, const Game& game, bool is_set_up) {
    SgfTree::Node last = SgfTree::root;
    const auto precedes_solution = [&](SgfTree::Node next) {
        return is_set_up && (tree.find(next, "B") != nullptr || tree.find(next, "W") != nullptr);
    };
    while (tree.first_child(last) != SgfTree::none && !precedes_solution(tree.first_child(last))) {
        last = tree.first_child(last);
    }
    const SwapForm form = form_of_marks(tree, game);
    std::vector<Cell> cells;
    for (const SgfValue& value : tree.values(last)) {
        if (value.id != "TR") {
            continue;
        }
        const std::vector<Cell> points = parse_points(value.raw, game.board().size());
        const auto is_playable = [&](Cell cell) {
            return !game.check(Move::stone(cells.emplace_back(translated(cell, form))));
        };
        if (points.empty() || !std::ranges::all_of(points, is_playable)) {
            throw Error(
                fmt::format("the triangle {} marks a winning move, but is not on an empty cell",
                            in_quotes(value.raw)));
        }
    }
    return cells;
}

} // namespace

std::string suite_sgf(const OwnGame& game, const Mistake& mistake) {
    const GameRecord& whole = game.record;
    const auto last = static_cast<SgfTree::Node>(mistake.move - 1);
    const Move played = whole.moves[last];
    SgfTree tree =
        to_sgf_tree({.rules = whole.rules,
                     .players = whole.players,
                     .moves = {whole.moves.begin(), whole.moves.begin() + last},
                     .event = whole.event,
                     .date = whole.date,
                     .name = fmt::format("game {}, move {}", game.number, mistake.move)});
    const std::vector<std::string> wins = names_of(mistake.winning_moves);
    for (const std::string& cell : wins) {
        tree.add(last, "TR", cell);
    }
    if (played.is_stone()) {
        tree.add(last, "MA", to_string(played));
    }
    tree.add(last, "C",
             escape_sgf(fmt::format("{} to play and win{}{}. {} played {}, which loses.",
                                    capital_name(colour_of(game.seat)),
                                    wins.empty() ? "" : ", with ", fmt::join(wins, " or "),
                                    whole.players[game.seat], to_string(played))));
    return to_sgf(tree);
}

bool is_suite_sgf(std::string_view text) {
    const std::size_t name = text.find("GN[game ");
    return name != text.npos && text.find(", move ", name) < text.find(']', name);
}

SuitePosition read_suite_position(const ParsedGame& parsed) {
    const Game game = game_to_ask(parsed.record);
    SuitePosition position{parsed.record.name, game.rules(), game.moves()};
    if (game.is_over()) {
        throw Error("the game is over, but a suite's games must end before the move to be found");
    }
    if (parsed.tree != nullptr) {
        position.winning_moves = marked_cells(*parsed.tree, game, parsed.record.setup.has_value());
    }
    return position;
}

std::string_view name_of(SuiteVerdict verdict) {
    constexpr std::array<std::string_view, 4> names{"wins", "loses", "unproven", "fault"};
    return names[static_cast<std::size_t>(verdict)];
}

SuiteVerdict judge_answer(const SuitePosition& position, std::optional<Move> move,
                          std::int64_t work) {
    Game game = position.game();
    if (!move) {
        return SuiteVerdict::loses;
    }
    if (game.check(*move) || move->is_pass()) {
        return SuiteVerdict::fault;
    }
    if (move->is_stone() && std::ranges::count(position.winning_moves, move->cell) > 0) {
        return SuiteVerdict::wins;
    }
    game.play(*move);
    if (!can_be_solved(game)) {
        return SuiteVerdict::unproven;
    }
    Budget budget{.most_work = work};
    const auto winner = HexSolver(game.board()).solve(game.colour_to_move(), budget).winner;
    if (!winner) {
        return SuiteVerdict::unproven;
    }
    return winner == game.colour_to_move() ? SuiteVerdict::loses : SuiteVerdict::wins;
}

} // namespace hexarena
