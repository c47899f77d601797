// A player within this program against a GTP engine:  play-match hex-engine --level random

#include <chrono>
#include <iostream>
#include <memory>

#include <hexarena/engines.hpp>
#include <hexarena/players.hpp>
#include <hexarena/ratings.hpp>
#include <hexarena/solver.hpp>
#include <hexarena/tables.hpp>

namespace {

using namespace hexarena;

/// Plays a move that is proven to win, or else the first empty cell. It never swaps.
class SolvingPlayer final : public Player {
public:
    void prepare(const Rules& /*rules*/, const TimeControl& /*control*/) override {}

    Choice choose(const Turn& turn) override {
        const auto start = std::chrono::steady_clock::now();
        const Board& board = turn.game.board();
        Budget budget{.deadline = SearchDeadline::in(1)};
        const MoveValues values = solve_every_move(board, turn.game.colour_to_move(), budget);
        const Cell cell =
            values.winning.empty() ? board.empty_cells().front() : values.winning.front();
        return {Move::stone(cell), std::chrono::steady_clock::now() - start};
    }
};

} // namespace

int main(int argc, char** argv) try {
    if (argc < 2) {
        throw UsageError("give the command of a GTP engine");
    }
    const EngineSpec engine{.name = "engine", .launch = {.arguments = {argv + 1, argv + argc}}};
    const MatchSettings settings{
        .terms = {.rules = {.size = {5, 5}, .swap = false}},
        .games = 6,
        .openings = {parse_moves("a1"), parse_moves("c3"), parse_moves("b2")}};

    ResultSet results;
    play_match(settings,
               {{{"solver", [] { return std::make_unique<SolvingPlayer>(); }},
                 {"engine", [&] { return start_engine(engine); }}}},
               [&](const GameRecord& game) {
                   std::cout << to_string(game.moves) << ": " << game.players[game.result->winner]
                             << " wins\n";
                   results.add(game);
               });
    std::cout << '\n' << to_text(rating_table(rate(results)));
    return 0;
} catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
