#include "lib/search/sparring/bridge.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace hexarena {
namespace {

/// A game that reaches a controller's position.
struct BridgedGame {
    Game game;
    SwapForm form; ///< Translates its cells to the controller's.
};

BridgedGame bridged_game(const FreeGame& free, Colour to_move) {
    const std::vector<FreeGame::Turn>& turns = free.turns();
    const bool has_swap = turns.size() > 1 && turns[1].move.is_swap();
    // White's first move on an empty board is Black's on the reflected one.
    const bool is_mirrored =
        has_swap ? turns[1].form == SwapForm::sides : turns.empty() && to_move == Colour::white;
    const SwapForm form = is_mirrored ? SwapForm::sides : SwapForm::pieces;
    PerColour<std::vector<Cell>> stones;
    for (const FreeGame::Turn& turn : turns) {
        const SwapForm own_form = has_swap && &turn == turns.data() ? SwapForm::sides : form;
        if (turn.move.is_stone()) {
            stones[translated(turn.colour, own_form)].push_back(
                translated(turn.move.cell, own_form));
        }
    }

    const Colour mover = translated(to_move, form);
    const auto behind = std::ssize(stones[other(mover)]) - std::ssize(stones[mover]);
    if (behind != 0 && behind != 1) {
        throw Error("the stones do not alternate, so it cannot be asked for this colour's move");
    }
    const Colour first = behind == 0 ? mover : other(mover);
    std::vector<Move> moves;
    const std::size_t total = stones[mover].size() + stones[other(mover)].size();
    moves.reserve(total + 1);
    for (std::size_t count = 0; count < total; ++count) {
        moves.push_back(Move::stone(stones[count % 2 == 0 ? first : other(first)][count / 2]));
    }
    Rules rules = free.rules();
    rules.size = is_mirrored ? reflected(free.board().size()) : free.board().size();
    if (first == Colour::white && !moves.empty()) {
        // A White stone comes first only after a piece swap.
        moves.front().cell = reflected(moves.front().cell);
        moves.insert(moves.begin() + 1, Move::swap());
        rules = {reflected(rules.size), true, rules.variant};
    }
    return {Game(rules, moves), form};
}

} // namespace

Bridge::Bridge(Settings settings) : settings_(std::move(settings)) {
    require_playable(settings_.rules);
    with_player([this](Player& player) { player.prepare(settings_.rules, {}); });
}

void Bridge::require_playable(const Rules& rules) const {
    if (const auto obstacle = settings_.obstacle_to(rules)) {
        throw Error(settings_.name + ' ' + *obstacle);
    }
}

std::optional<Move> Bridge::choose(FreeGame& game, Colour colour, std::optional<double> seconds) {
    if (game.position_for(colour).board.winner()) {
        return std::nullopt;
    }
    const BridgedGame bridged = bridged_game(game, colour);
    const std::vector<Move>& moves = bridged.game.moves();
    const bool goes_on = player_ && bridged.game.rules() == rules_ && !moves_.empty() &&
                         moves.size() == moves_.size() + 1 &&
                         std::equal(moves_.begin(), moves_.end(), moves.begin());
    if (!goes_on && moves.size() > 1) {
        settings_.on_dictated_stones();
    }
    const TimeControl control{.byoyomi = Seconds(seconds.value_or(0))};
    std::optional<Move> move;
    with_player([&](Player& player) {
        if (!goes_on) {
            player.prepare(bridged.game.rules(), control);
        }
        move = player.choose({bridged.game, Clock(control), settings_.move_timeout}).move;
        if (const auto violation = move ? bridged.game.check(*move) : std::nullopt) {
            throw PlayerFault(
                Reason::illegal_move,
                fmt::format("played {}, which {}", to_string(*move), describe(*violation)));
        }
    });
    rules_ = bridged.game.rules();
    moves_ = moves;
    moves_.push_back(move.value_or(Move::pass()));
    return move && move->is_stone() ? Move::stone(translated(move->cell, bridged.form)) : move;
}

void Bridge::with_player(const std::function<void(Player&)>& work) {
    if (!player_) {
        player_ = settings_.make_player();
    }
    try {
        work(*player_);
    } catch (const PlayerFault& fault) {
        settings_.on_fault(*player_, fault);
        player_.reset();
        throw Error(settings_.name + ' ' + fault.what());
    }
}

} // namespace hexarena
