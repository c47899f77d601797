// What the manager itself costs.

#include <algorithm>
#include <array>
#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/process/guard.hpp"
#include "lib/base/process/process.hpp"
#include "tests/bench/tournament/large_fields.hpp"
#include "tests/support/bench_parts.hpp"
#include "tests/support/league.hpp"

namespace hexarena::test {
namespace {

/// The floor: microseconds to write a line to `cat` and read it back, with nothing else done.
double round_trip_microseconds() {
    const Pipe there;
    const Pipe back;
    const GuardedChild cat({.arguments = {"cat"}}, {there.reader.get(), back.writer.get()});
    constexpr int trips = 30'000;
    std::array<char, 10> line{"genmove b"};
    const auto start = std::chrono::steady_clock::now();
    for (int trip = 0; trip < trips; ++trip) {
        if (::write(there.writer.get(), line.data(), line.size()) < 0 ||
            ::read(back.reader.get(), line.data(), line.size()) < 0) {
            throw_system_error("cannot talk to cat");
        }
    }
    return Seconds(std::chrono::steady_clock::now() - start).count() * 1e6 / trips;
}

std::vector<std::string> instant_engines() {
    return {entry("a", "hex-engine --level random --seed {seed}"),
            entry("b", "hex-engine --level random --seed {seed}")};
}

/// The whole command's time, start and storage included, over the moves that engines chose.
double move_microseconds(const std::string& settings) {
    const League league(R"("games": 1000)" + settings, instant_engines());
    const double seconds = league.must_run(League::command).seconds;
    double moves = 0;
    for (const GameRecord& game : league.games()) {
        moves += static_cast<double>(game.moves.size()) - game.opening_length;
    }
    return seconds * 1e6 / moves;
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void report_cost(std::string_view name, const std::function<double()>& measure, int runs) {
    std::vector<double> costs;
    std::vector<double> floors;
    for (int run = 0; run < runs; ++run) {
        floors.push_back(2 * round_trip_microseconds());
        costs.push_back(measure());
    }
    fmt::print("{:<26}{:7.1f} us a move, {:5.2f} x two round trips ({:.1f} us)\n", name,
               median_of(costs), median_of(costs) / median_of(floors), median_of(floors));
}

void bench_moves() {
    report_cost("hex-tourney", [] { return move_microseconds(""); }, 3);
    report_cost(
        "hex-tourney, on a clock", [] { return move_microseconds(R"(, "time": "60+1")"); }, 3);
}

/// The processor time of this process and of all that it has waited for.
double processor_milliseconds() {
    double total = 0;
    for (const int whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        ::getrusage(whose, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
            total +=
                1e3 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e3;
        }
    }
    return total;
}

/// The floor of `restart`: spawns an instant engine, greets it, and reaps it.
void spawn_greet_and_reap() {
    Pipe there;
    const Pipe back;
    posix_spawn_file_actions_t streams;
    ::posix_spawn_file_actions_init(&streams);
    ::posix_spawn_file_actions_adddup2(&streams, there.reader.get(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&streams, back.writer.get(), STDOUT_FILENO);
    std::string program = binary_dir() / "bin/hex-engine";
    std::string level = "--level=random";
    const std::array<char*, 3> words{program.data(), level.data(), nullptr};
    pid_t engine = 0;
    errno = ::posix_spawn(&engine, words[0], &streams, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&streams);
    std::array<char, 4096> reply{};
    for (const std::string_view command : {"name\n", "version\n", "list_commands\n"}) {
        if (engine == 0 || ::write(there.writer.get(), command.data(), command.size()) < 0 ||
            ::read(back.reader.get(), reply.data(), reply.size()) < 0) {
            throw_system_error("cannot greet hex-engine");
        }
    }
    there.writer.close();
    reap(engine);
}

double milliseconds_each(int count, const std::function<void()>& work) {
    const double before = processor_milliseconds();
    work();
    return (processor_milliseconds() - before) / count;
}

/// Counts the processor time of the manager, its guards and its engines together.
void bench_restart() {
    constexpr int games = 500;
    for (const int board : {5, 7, 11}) {
        std::vector<double> costs;
        std::vector<double> floors;
        for (int run = 0; run < 3; ++run) {
            floors.push_back(milliseconds_each(games, [] {
                for (int engine = 0; engine < 2 * games; ++engine) {
                    spawn_greet_and_reap();
                }
            }));
            const League league(
                fmt::format(R"("board": {}, "games": {}, "restart": true)", board, games),
                instant_engines());
            costs.push_back(milliseconds_each(games, [&] { league.must_run(League::command); }));
        }
        fmt::print("restart on {0}x{0}: {1:.2f} ms of processor time a game, {2:.2f} x spawning, "
                   "greeting and reaping two engines ({3:.2f} ms)\n",
                   board, median_of(costs), median_of(costs) / median_of(floors),
                   median_of(floors));
    }
}

/// `command` holds `{}` for each path; `count` prints the number of moves that were played.
void bench_peer(std::string_view name, std::array<const char*, 2> variables,
                const std::string& command, const std::string& count) {
    const auto runner = path_from_environment(variables[0]);
    const auto helper = path_from_environment(variables[1]);
    if (!runner || !helper) {
        fmt::print("{:<26}skipped: set {} and {}\n", name, variables[0], variables[1]);
        return;
    }
    const auto measure = [&] {
        const Sandbox box;
        const double seconds = box.must_run(fmt::format(fmt::runtime(command), shell_word(*runner),
                                                        shell_word(*helper)))
                                   .seconds;
        return seconds * 1e6 / std::stod(box.run(count).out);
    };
    report_cost(name, measure, 1);
}

void bench_peers() {
    const std::string plies = R"(awk -F'"' '/PlyCount/ { sum += $2 } END { print sum }' games.pgn)";
    bench_peer("c-chess-cli", {"HEXARENA_C_CHESS_CLI", "HEXARENA_CHESS_ENGINE"},
               "{} -each cmd={} depth=1 -engine name=a -engine name=b -games 200 -pgn games.pgn 0",
               plies);
    bench_peer("fastchess", {"HEXARENA_FASTCHESS", "HEXARENA_CHESS_ENGINE"},
               "{0} -engine cmd={1} name=a -engine cmd={1} name=b -each depth=1 -rounds 40 -pgnout "
               "file=games.pgn",
               plies);
    bench_peer(
        "benzene's twogtp.py", {"HEXARENA_TWOGTP", "HEXARENA_PYTHON2"},
        // It adds --seed N and a log option to each command.
        "echo 'exec hex-engine --level random --seed $2' > engine; "
        "echo a1 > openings; mkdir out; {1} {0} --quiet --dir out --openings openings --rounds 200 "
        "--p1name a --p1cmd 'sh engine' "
        "--p2name b --p2cmd 'sh engine'",
        R"(awk -F'\t' '!/^#/ { sum += $8 - 1 } END { print sum }' out/results)");
}

void bench_long_run() {
    const League league(R"("board": 7, "games": 100000, "concurrency": 2)", instant_engines());
    const Ran ran = league.play_while(R"sh(for game in 10000 50000 90000; do
            until tail -n 1 progress | awk -v game=$game '{ n = $2 + 0 } END { exit n < game }'; do sleep 0.2; done
            echo "after $game games: $(awk '/VmRSS/ { print $2 }' /proc/$manager/status) kB," \
                "$(ls /proc/$manager/fd | wc -l) descriptors"
        done; wait $manager)sh");
    if (ran.status != 0) {
        throw Error("the long run failed: " + ran.err);
    }
    fmt::print("100,000 games on 7x7 in {:.1f} s\n{}", ran.seconds, ran.out);
    fmt::print("resumed, with the Elo table, in {:.2f} s\n",
               league.must_run(League::command).seconds);
    fmt::print("resumed, with two more games, in {:.2f} s\n",
               league.must_run(League::command + std::string(" --games 100002")).seconds);
}

void bench_crowd() {
    constexpr double sleep = 0.05;
    const League league(
        R"("board": 7, "games": 256, "concurrency": 64, "time": "0.1/move", "margin": 0)",
        {fake("a", fmt::format("sleep={}", sleep)), fake("b", fmt::format("sleep={}", sleep))});
    league.must_run(League::command);
    std::vector<double> excess;
    int time_losses = 0;
    for (const GameRecord& game : league.games()) {
        time_losses += game.result->reason == Reason::time ? 1 : 0;
        for (std::size_t move = 1; move < game.seconds.size(); ++move) {
            excess.push_back(1e3 * (game.seconds[move] - sleep));
        }
    }
    fmt::print("64 games at once, 50 ms of sleep in 100 ms a move, no margin: {} time losses in {} "
               "moves; charged beyond the sleep: median {:.2f} ms, most {:.1f} ms\n",
               time_losses, excess.size(), median_of(excess), std::ranges::max(excess));
}

} // namespace
} // namespace hexarena::test

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv,
                     {{"moves", bench_moves},
                      {"restart", bench_restart},
                      {"fields", bench_large_fields},
                      {"checkpoints", bench_checkpoints},
                      {"peers", bench_peers},
                      {"long", bench_long_run},
                      {"crowd", bench_crowd}});
}
