// Our solver beside benzene's `dfpn-solve-state`, each on one thread and with its default settings.
// Times and their limits are processor times, and benzene's leave out its start-up.

#include <cmath>
#include <span>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/game/rules/game.hpp"
#include "tests/bench/analysis/parts.hpp"
#include "tests/support/sandbox.hpp"

namespace hexarena::test {
namespace {

double seconds_to_run(const std::string& command, const std::string& input = "") {
    const double before = childrens_seconds();
    Sandbox().must_run(command, input);
    return childrens_seconds() - before;
}

struct Benzene {
    std::string command;
    double start_up = 0; ///< The seconds that it needs before it can solve on this board.
};

std::optional<Benzene> find_benzene(int side) {
    if (const auto mohex = path_from_environment("HEXARENA_MOHEX")) {
        return Benzene{shell_word(*mohex),
                       seconds_to_run(shell_word(*mohex), fmt::format("boardsize {}\n", side))};
    }
    fmt::print("  benzene: skipped, since HEXARENA_MOHEX is not set\n");
    return std::nullopt;
}

/// One solver's attempt at one position.
struct Attempt {
    std::optional<Colour> winner; ///< Nothing if it was not proven within the limit.
    double seconds = 0;           ///< At most the limit.

    std::string text() const {
        return winner ? fmt::format("{} in {:.2f} s", name_of(*winner), seconds)
                      : fmt::format("unsolved after {:g} s", seconds);
    }
};

/// Runs a solver whose output names the winner after `prefix`, and kills it at the limit.
Attempt attempt(const std::string& command, const std::string& input, const std::string& prefix,
                double limit, double start_up) {
    const double before = childrens_seconds();
    // The kernel counts coarsely towards this limit, and may enforce it early.
    const double kill_after = std::ceil(1.1 * (limit + start_up) + 0.5);
    const Ran ran = Sandbox().run(fmt::format("ulimit -t {}; {}", kill_after, command), input);
    const double seconds = std::max(0.0, childrens_seconds() - before - start_up);
    if (seconds > limit) {
        return {std::nullopt, limit};
    }
    for (const Colour colour : both_colours) {
        if (ran.out.find(prefix + std::string(name_of(colour))) != std::string::npos) {
            return {colour, seconds};
        }
    }
    throw Error(fmt::format("{} ended with status {} after {:.1f} s, and named no winner", command,
                            ran.status, seconds));
}

Attempt our_attempt(const Game& game, double limit) {
    return attempt(fmt::format("hex-analyze solve --format json --threads 1 --time 1e6 "
                               "--board {} --moves '{}'",
                               to_string(game.board().size()), to_string(game.moves())),
                   "", R"("winner":")", limit, 0);
}

Attempt benzenes_attempt(const Benzene& mohex, const Game& game, double limit) {
    const BoardSize size = game.board().size();
    std::string commands = fmt::format("boardsize {}\n", size.columns);
    for (int index = 0; index < size.cell_count(); ++index) {
        if (const auto colour = game.board().at(size.cell_at(index))) {
            commands +=
                fmt::format("play {} {}\n", name_of(*colour), to_string(size.cell_at(index)));
        }
    }
    commands += fmt::format("dfpn-solve-state {}\n", name_of(game.colour_to_move()));
    return attempt(mohex.command, commands, "= ", limit, mohex.start_up);
}

void require_agreement(const Attempt& ours, const Attempt& theirs) {
    if (ours.winner && theirs.winner && ours.winner != theirs.winner) {
        throw Error("the solvers name different winners");
    }
}

/// Returns the position after move 30 of 20 games, evenly spaced among the corpus's distinct 11x11
/// games of 40 moves or more. No solver has a say in the choice.
std::vector<Game> middle_games(const std::filesystem::path& corpus) {
    constexpr std::size_t count = 20;
    constexpr std::size_t move = 30;
    std::vector<GameRecord> records;
    SourceReader({.sources = {corpus},
                  .selection = {.size = BoardSize{11, 11}, .least_moves = 40, .unique = true}},
                 [](const Diagnostic&) {})
        .read([&](const SourceGame& game) { records.push_back(game.record); });
    fmt::print("Move {} of {} games out of {} on 11x11\n", move, count, records.size());
    std::vector<Game> positions;
    for (std::size_t index = 0; index < count; ++index) {
        const GameRecord& record = records.at(index * records.size() / count);
        positions.emplace_back(record.rules, std::span(record.moves).first(move));
    }
    return positions;
}

} // namespace

void compare_openings(int side) {
    const double ours =
        seconds_to_run(fmt::format("hex-analyze solve --all --threads 1 --board {}", side));
    fmt::print("Every opening of {0}x{0}: {1:.2f} s\n", side, ours);
    const auto mohex = find_benzene(side);
    if (!mohex) {
        return;
    }
    const BoardSize size{side, side};
    std::string commands = fmt::format("boardsize {}\n", side);
    for (int index = 0; 2 * index < size.cell_count(); ++index) {
        commands += fmt::format("clear_board\nplay b {}\ndfpn-solve-state w\n",
                                to_string(size.cell_at(index)));
    }
    const double theirs = seconds_to_run(mohex->command, commands) - mohex->start_up;
    fmt::print("  benzene: {:.2f} s after {:.2f} s of start-up, {:.1f} times ours\n", theirs,
               mohex->start_up, theirs / ours);
}

void compare_centre_of_8x8() {
    constexpr double limit = 300;
    const Game game({{8, 8}}, parse_moves("d5"));
    const Attempt ours = our_attempt(game, limit);
    fmt::print("The centre opening of 8x8, d5: {}\n", ours.text());
    if (const auto mohex = find_benzene(8)) {
        const Attempt theirs = benzenes_attempt(*mohex, game, limit);
        fmt::print("  benzene: {}, {:.1f} times ours\n", theirs.text(),
                   theirs.seconds / ours.seconds);
        require_agreement(ours, theirs);
    }
}

void compare_middle_games() {
    constexpr double limit = 10;
    const auto shared = path_from_environment("HEXARENA_SHARED");
    if (!shared) {
        fmt::print("Middle games on 11x11: skipped, since HEXARENA_SHARED is not set\n");
        return;
    }
    const std::vector<Game> positions = middle_games(*shared / "corpus/little-golem");
    const auto mohex = find_benzene(11);
    int solved_by_us = 0;
    int solved_by_them = 0;
    int solved_by_both = 0;
    double our_seconds = 0;
    double their_seconds = 0;
    for (const Game& game : positions) {
        const Attempt ours = our_attempt(game, limit);
        const Attempt theirs = mohex ? benzenes_attempt(*mohex, game, limit) : Attempt();
        fmt::print("  ours: {:<22}{}\n", ours.text(), mohex ? "benzene: " + theirs.text() : "");
        require_agreement(ours, theirs);
        solved_by_us += ours.winner ? 1 : 0;
        solved_by_them += theirs.winner ? 1 : 0;
        if (ours.winner && theirs.winner) {
            ++solved_by_both;
            our_seconds += ours.seconds;
            their_seconds += theirs.seconds;
        }
    }
    fmt::print("  Solved within {:g} s: {}\n", limit, solved_by_us);
    if (mohex) {
        fmt::print(
            "  benzene: {}. Both solved {}, with the same winners, in {:.1f} s and {:.1f} s\n",
            solved_by_them, solved_by_both, our_seconds, their_seconds);
    }
}

} // namespace hexarena::test
