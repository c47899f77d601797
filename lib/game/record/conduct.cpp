#include "lib/game/record/conduct.hpp"

#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

/// How many of the first `length` moves a seat chooses.
int moves_chosen(const Rules& rules, int length, Seat seat) {
    const int by_second = length / 2 + (length > 0 && chooser_of(rules, 0) == Seat::second ? 1 : 0);
    return seat == Seat::second ? by_second : length - by_second;
}

} // namespace

GameSummary summarise(const GameRecord& record) {
    GameSummary game{record.rules, record.result, record.opening_length,
                     static_cast<int>(record.moves.size()),
                     swap_decision(record.rules, record.moves, record.opening_length)};
    for (std::size_t number = record.opening_length; number < record.seconds.size(); ++number) {
        game.seconds[chooser_of(record.rules, number)] += record.seconds[number];
    }
    return game;
}

void Conduct::add(const GameSummary& game, Seat seat) {
    if (game.result && is_fault(game.result->reason) && game.result->winner != seat) {
        ++faults[game.result->reason];
    }
    if (game.swapped && seat == Seat::second) {
        ++swap_chances;
        swaps += *game.swapped ? 1 : 0;
    }
    if (game.seconds[Seat::first] + game.seconds[Seat::second] > 0) {
        ++timed_games;
        moves += moves_chosen(game.rules, game.length, seat) -
                 moves_chosen(game.rules, game.opening_length, seat);
        seconds += game.seconds[seat];
    }
}

} // namespace hexarena
