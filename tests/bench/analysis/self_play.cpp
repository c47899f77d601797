// What adjudication would have saved in games that were played to the end, and the ladder of the
// levels. All times are processor times.

#include <ctime>

#include <fmt/format.h>

#include "lib/search/adjudicator.hpp"
#include "lib/search/sparring/sparring_player.hpp"
#include "tests/bench/analysis/parts.hpp"

namespace hexarena::test {
namespace {

double own_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

constexpr int games = 60;

struct TimedGame {
    Game game;
    std::vector<double> seconds; ///< For each move.
};

/// On 11x11 with swap. Games come in pairs that share a first move, with the seats exchanged.
TimedGame play_game(int number, PerSeat<Strength> strengths) {
    if (number % 2 == 1) {
        std::swap(strengths[Seat::first], strengths[Seat::second]);
    }
    const Rules rules;
    PerSeat<SparringPlayer> players{{SparringPlayer(strengths[Seat::first], 2 * number),
                                     SparringPlayer(strengths[Seat::second], 2 * number + 1)}};
    TimedGame timed{Game(rules)};
    FreeGame board(rules);
    const Move opening =
        Move::stone(rules.size.cell_at(Random(number / 2).below(rules.size.cell_count())));
    for (Game& game = timed.game; !game.is_over();) {
        const double start = own_seconds();
        const Colour colour = game.colour_to_move();
        const Move move =
            game.moves().empty() ? opening : *players[seat_of(colour)].choose(board, colour);
        timed.seconds.push_back(own_seconds() - start);
        board.play(colour, move);
        game.play(move);
    }
    return timed;
}

/// Replays the games, and ends each at the first proof. A `share` of 0 is the fixed budget.
void print_savings(const std::vector<TimedGame>& timed_games, double share) {
    double moves = 0;
    double seconds = 0;
    double moves_saved = 0;
    double seconds_saved = 0;
    int other_winners = 0;
    const double start = own_seconds();
    for (const TimedGame& timed : timed_games) {
        ProportionalAdjudicator proportional(share);
        Game game(timed.game.rules());
        std::optional<Seat> winner;
        for (const Move move : timed.game.moves()) {
            const Seconds spent(timed.seconds[game.moves().size()]);
            game.play(move);
            moves += 1;
            seconds += spent.count();
            if (winner) {
                moves_saved += 1;
                seconds_saved += spent.count();
            } else {
                winner = share > 0 ? proportional.proven_winner(game, spent)
                                   : Adjudicator().proven_winner(game);
            }
        }
        other_winners += winner != timed.game.winner() ? 1 : 0;
    }
    const double own_cost = own_seconds() - start;
    fmt::print(
        "  solver_share {:g}: saves {:.1f}% of moves and {:.1f}% of engine time, {:.1f}% net "
        "of its own {:.2f} ms a move; another winner in {} games\n",
        share, 100 * moves_saved / moves, 100 * seconds_saved / seconds,
        100 * (seconds_saved - own_cost) / seconds, 1000 * own_cost / (moves - moves_saved),
        other_winners);
}

void measure_rung(std::string_view name, Strength upper, Strength lower) {
    int wins = 0;
    for (int number = 0; number < games; ++number) {
        wins += play_game(number, {{upper, lower}}).game.winner() == both_seats[number % 2] ? 1 : 0;
    }
    fmt::print("{} on 11x11: {}-{}\n", name, wins, games - wins);
}

} // namespace

void measure_adjudication() {
    constexpr std::array<std::int64_t, 3> playouts{2500, 5000, 10000};
    std::vector<TimedGame> timed_games;
    double moves = 0;
    const double start = own_seconds();
    for (int number = 0; number < games; ++number) {
        timed_games.push_back(
            play_game(number, {{Strength{Level::mcts, playouts[number / 2 % 3]},
                                Strength{Level::mcts, playouts[(number / 2 + 1) % 3]}}}));
        moves += std::ssize(timed_games.back().seconds);
    }
    fmt::print("{} games between mcts levels on 11x11: {:.1f} moves a game, {:.1f} ms a move\n",
               games, moves / games, 1000 * (own_seconds() - start) / moves);
    for (const double share : {0.0, 0.02}) {
        print_savings(timed_games, share);
    }
    fmt::print("The same games, with each move counted as 1 s\n");
    for (TimedGame& timed : timed_games) {
        std::ranges::fill(timed.seconds, 1);
    }
    for (const double share : {0.0, 0.005, 0.02}) {
        print_savings(timed_games, share);
    }
}

void measure_ladder() {
    measure_rung("greedy against random", {Level::greedy}, {Level::random});
    measure_rung("mcts against greedy", {Level::mcts}, {Level::greedy});
}

} // namespace hexarena::test
