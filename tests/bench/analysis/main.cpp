// The solver against benzene's, what adjudication saves, and the sparring ladder. All times are
// processor times.

#include <ctime>
#include <sys/resource.h>

#include <fmt/format.h>

#include "lib/search/adjudicator.hpp"
#include "lib/sparring/sparring_player.hpp"
#include "tests/support/bench_parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

double own_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double childrens_seconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double seconds_to_run(const std::string& command, const std::string& input = "") {
    const double before = childrens_seconds();
    Sandbox().must_run(command, input);
    return childrens_seconds() - before;
}

void compare_solvers(int side) {
    const double ours = seconds_to_run(fmt::format("hex-analyze solve --all --board {}", side));
    fmt::print("Every opening of {0}x{0}: {1:.2f} s\n", side, ours);
    const auto mohex = path_from_environment("HEXARENA_MOHEX");
    if (!mohex) {
        fmt::print("  benzene: skipped, since HEXARENA_MOHEX is not set\n");
        return;
    }
    const BoardSize size{side, side};
    std::string commands = fmt::format("boardsize {}\n", side);
    const double start_up = seconds_to_run(shell_word(*mohex), commands);
    for (int index = 0; 2 * index < size.cell_count(); ++index) {
        commands += fmt::format("clear_board\nplay b {}\ndfpn-solve-state w\n",
                                to_string(size.cell_at(index)));
    }
    const double theirs = seconds_to_run(shell_word(*mohex), commands) - start_up;
    fmt::print("  benzene: {:.2f} s after {:.2f} s of start-up, {:.1f} times ours\n", theirs,
               start_up, theirs / ours);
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

struct Savings {
    std::int64_t work_for_each_cell = 0;
    double moves = 0;
    double engine_seconds = 0;
    double own_cost = 0;
    int other_winners = 0;

    void add(const TimedGame& timed) {
        const Adjudicator adjudicator(work_for_each_cell);
        const double start = own_seconds();
        Game game(timed.game.rules());
        std::optional<Seat> winner;
        while (!winner) {
            game.play(timed.game.moves()[game.moves().size()]);
            winner = adjudicator.proven_winner(game);
        }
        own_cost += own_seconds() - start;
        for (const double seconds : std::span(timed.seconds).subspan(game.moves().size())) {
            moves += 1;
            engine_seconds += seconds;
        }
        other_winners += winner != timed.game.winner() ? 1 : 0;
    }
};

void measure_adjudication() {
    constexpr std::array<std::int64_t, 3> playouts{2500, 5000, 10000};
    constexpr std::int64_t usual = Adjudicator::default_work_for_each_cell;
    std::array<Savings, 2> budgets{{{usual}, {10 * usual}}};
    double moves = 0;
    double seconds = 0;
    for (int number = 0; number < games; ++number) {
        const TimedGame timed =
            play_game(number, {{Strength{Level::mcts, playouts[number / 2 % 3]},
                                Strength{Level::mcts, playouts[(number / 2 + 1) % 3]}}});
        for (const double spent : timed.seconds) {
            moves += 1;
            seconds += spent;
        }
        for (Savings& savings : budgets) {
            savings.add(timed);
        }
    }
    fmt::print("{} games between mcts levels on 11x11: {:.1f} moves a game, {:.1f} ms a move\n",
               games, moves / games, 1000 * seconds / moves);
    for (const Savings& saved : budgets) {
        fmt::print(
            "  {} steps a cell: saves {:.1f}% of moves and {:.1f}% of engine time, {:.1f}% net "
            "of its own {:.2f} ms a move; another winner in {} games\n",
            saved.work_for_each_cell, 100 * saved.moves / moves,
            100 * saved.engine_seconds / seconds,
            100 * (saved.engine_seconds - saved.own_cost) / seconds,
            1000 * saved.own_cost / (moves - saved.moves), saved.other_winners);
    }
}

void measure_rung(std::string_view name, Strength upper, Strength lower) {
    int wins = 0;
    for (int number = 0; number < games; ++number) {
        wins += play_game(number, {{upper, lower}}).game.winner() == both_seats[number % 2] ? 1 : 0;
    }
    fmt::print("{} on 11x11: {}-{}\n", name, wins, games - wins);
}

void measure_ladder() {
    measure_rung("greedy against random", {Level::greedy}, {Level::random});
    measure_rung("mcts against greedy", {Level::mcts}, {Level::greedy});
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv,
                     {{"6x6", [] { compare_solvers(6); }},
                      {"7x7", [] { compare_solvers(7); }},
                      {"adjudication", measure_adjudication},
                      {"ladder", measure_ladder}});
}
