// A GTP engine that plays at random, with another engine's habits, and misbehaves on request.
// It keeps its own board and refuses what does not fit it, so a mistranslated move shows.
//
//   habits=plain|benzene|katahex|katago|eager (swaps any lone stone)
//   seed=N   swaps=WORD (what it answers to swap)   listen=SECONDS (each play)
//   sleep=SECONDS (a move)   start=SECONDS   log=FILE (every command)   mark=FILE (process ids)
//   fault=KIND   at=N (its Nth move of a game, from 1)   child=1 (leaves two sleeping children)
//   hold=N (from its Nth move of a game, it waits while there is a file called `held`)
//   dawdle=SECONDS (a move, until there is a file called `hurry`)
//   resigns=b|w|bw (at once, with these colours)
//   value=X (it resigns the more often, the further X is from 0.7, and refuses X above 5; also as
//   FAKE_VALUE in the environment, and as the command param_value X)
//   noise=before|within|after (where each reply has a debug line), or bar (an unended progress bar)
//   work=SECONDS (of the processor a move, on each of threads=N)   ponder=N (threads that never
//   rest)

#include <cmath>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>
#include <unistd.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/game/rules/board.hpp"

namespace hexarena {
namespace {

using Words = std::vector<std::string_view>;

[[noreturn]] void hang() {
    while (true) {
        ::pause();
    }
}

void compute(double seconds) {
    const auto used = [] {
        timespec time{};
        ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    };
    for (const double end = used() + seconds; used() < end;) {
    }
}

class FakeEngine {
public:
    explicit FakeEngine(std::map<std::string, std::string> options)
        : options_(std::move(options)), habits_(options_["habits"]), fault_(options_["fault"]),
          random_(static_cast<std::uint64_t>(number("seed", 1))) {}

    void start() {
        note("mark", std::to_string(::getpid()));
        if (const char* value = std::getenv("FAKE_VALUE")) {
            options_["value"] = value;
        }
        for (int child = 0; child < 2 * number("child", 0); ++child) {
            const pid_t id = ::fork();
            if (id == 0) {
                if (child == 1) {
                    ::setsid();
                }
                hang();
            }
            note("mark", std::to_string(id));
        }
        for (int thread = 0; thread < number("ponder", 0); ++thread) {
            std::thread(compute, INFINITY).detach();
        }
        std::this_thread::sleep_for(Seconds(number("start", 0)));
        std::cerr << "fake engine starting\n";
        if (fault_ == "mute") {
            hang();
        } else if (fault_ == "stillborn") {
            std::exit(7);
        } else if (fault_ == "banner") {
            std::cout << "Welcome to the fake engine\n";
        } else if (fault_ == "boxed-banner") {
            std::cout << "==========\n= Fake 1 =\n==========\n\n";
        }
    }

    std::string answer(const std::string& line) {
        note("log", line);
        const Words words = split_words(line);
        const std::string_view command = words.at(0);
        if (command == "quit") {
            fault_ == "immortal" ? hang() : std::exit(0);
        }
        if (command == "name") {
            const std::map<std::string, std::string> names{
                {"benzene", "MoHex"}, {"katahex", "KataHex"}, {"katago", "KataGo"}};
            return "= " + (names.contains(habits_) ? names.at(habits_) : "Fake");
        }
        if (command == "version") {
            return "= 1.0";
        }
        if (command == "list_commands") {
            return "= play\ngenmove\ntime_left\n" +
                   std::string(habits_ == "benzene" ? "param_game\nparam_mohex"
                               : is_kata()          ? "time_settings\nkata-time_settings"
                                                    : "time_settings");
        }
        if (command == "play") {
            return play(colour_in(words.at(1)), words.at(2));
        }
        return command == "genmove" ? genmove(colour_in(words.at(1))) : set_up(words);
    }

private:
    double number(const std::string& key, double fallback) {
        return parse_number<double>(options_[key]).value_or(fallback);
    }

    void note(const std::string& key, const std::string& line) {
        if (!options_[key].empty()) {
            std::ofstream(options_[key], std::ios::app) << line + '\n';
        }
    }

    bool is_kata() const { return habits_.starts_with("kata"); }
    static Colour colour_in(std::string_view word) {
        return word == "b" ? Colour::black : Colour::white;
    }

    std::string name_of(Cell cell) const {
        if (habits_ != "katago") {
            return to_string(cell);
        }
        const std::string letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
        const int column = 2 * cell.x + cell.y + 1;
        return (column < 25 ? "" : "A") + letters.substr(column % 25, 1) +
               std::to_string(2 * (board_.size().rows - cell.y));
    }

    std::string set_up(const Words& words) {
        const std::string_view command = words[0];
        const bool benzene = habits_ == "benzene";
        if (command == "boardsize") {
            const BoardSize size{*parse_number<int>(words.at(1)), *parse_number<int>(words.back())};
            if (std::max(size.columns, size.rows) > 13) {
                return "? unacceptable size";
            }
            board_ = Board(size);
        } else if (command == "clear_board") {
            if (fault_ == "one-game" && own_moves_ > 0) {
                std::exit(0);
            }
            board_ = Board(board_.size());
            history_ = own_moves_ = 0;
        } else if (benzene && command == "param_game") {
            may_swap_ = words.at(1) == "allow_swap" ? words.at(2) == "1" : may_swap_;
            return words[1] == "game_time" && history_ > 0 ? "? game has started" : "=";
        } else if (command == "param_value") {
            options_["value"] = words.at(1);
            return number("value", 0) > 5 ? "? out of range" : "=";
        } else if (command == "time_left") {
            return words.size() == (benzene ? 3U : 4U) ? "=" : "? wrong number of arguments";
        } else if (!(benzene ? command == "param_mohex" : command.ends_with("time_settings"))) {
            return "? unknown command";
        }
        return "=";
    }

    std::string play(Colour colour, std::string_view word) {
        if (fault_ == "refuse" && own_moves_ + 1 >= number("at", 1)) {
            return "? I would rather not";
        }
        if (word.starts_with("swap") && is_kata()) {
            std::abort();
        }
        if (word == options_["swaps"] && habits_ == "eager" && history_ == 1) {
            board_ = word == "swap-sides" ? board_ : board_.swapped();
            ++history_;
            return "=";
        }
        std::this_thread::sleep_for(Seconds(number("listen", 0)));
        if (word == "swap-pieces" && may_swap_ && history_ == 1) {
            ++history_; // benzene's is a side swap: nothing moves.
            return "=";
        }
        for (const Cell cell : board_.empty_cells()) {
            if (name_of(cell) == word) {
                place(cell, colour);
                return "=";
            }
        }
        return "? illegal move";
    }

    void place(Cell cell, Colour colour) {
        board_.place(cell, colour);
        ++history_;
    }

    void work() {
        std::vector<std::jthread> helpers;
        for (int thread = 1; thread < number("threads", 1); ++thread) {
            helpers.emplace_back(compute, number("work", 0));
        }
        if (number("work", 0) > 0) {
            compute(number("work", 0));
        }
    }

    std::string genmove(Colour colour) {
        std::this_thread::sleep_for(Seconds(number("sleep", 0)));
        if (number("dawdle", 0) > 0 && !std::filesystem::exists("hurry")) {
            std::this_thread::sleep_for(Seconds(number("dawdle", 0)));
        }
        work();
        ++own_moves_;
        while (own_moves_ >= number("hold", 1e9) && std::filesystem::exists("held")) {
            std::this_thread::sleep_for(Seconds(0.01));
        }
        if (own_moves_ == number("at", 1)) {
            if (std::string reply = misbehave(); !reply.empty()) {
                return reply;
            }
        }
        if (options_["resigns"].find(colour == Colour::black ? 'b' : 'w') != std::string::npos) {
            return "= resign";
        }
        if (const double error = std::abs(number("value", 0.7) - 0.7);
            error > 0 && random_.unit() < error / 2) {
            return "= resign";
        }
        if (board_.winner()) {
            return "= over"; // The referee has missed what this board shows.
        }
        const std::string& word = options_["swaps"];
        if (history_ == 1 && (colour == Colour::white || habits_ == "eager") && !word.empty() &&
            (may_swap_ || habits_ != "benzene")) {
            ++history_;
            return "= " + word;
        }
        const std::vector<Cell> cells = board_.empty_cells();
        const Cell cell = cells[random_.below(cells.size())];
        place(cell, colour);
        if (board_.winner()) {
            note("log", "# I have connected");
        }
        return "= " + name_of(cell);
    }

    std::string misbehave() const {
        if (fault_ == "crash") {
            std::cerr << "last words \xff\x1b[2J\n";
            std::raise(SIGKILL);
        } else if (fault_ == "exit") {
            std::exit(3);
        } else if (fault_ == "hang") {
            hang();
        } else if (fault_ == "babble" || fault_ == "torrent") {
            for (;; std::this_thread::sleep_for(Seconds(fault_ == "babble" ? 0.002 : 0))) {
                std::cout << std::string(500, 'x') + '\n' << std::flush;
            }
        } else if (fault_ == "chatter") {
            std::cerr << std::string(1 << 20, 'x');
        } else if (fault_ == "trickle" || fault_ == "flood") {
            for (std::cout << "= "; true; std::this_thread::sleep_for(Seconds(0.002))) {
                std::cout << std::string(fault_ == "flood" ? 1 << 20 : 1, 'x') << std::flush;
            }
        }
        const std::map<std::string, std::string> replies{
            {"garbage", "\xff\xfe nonsense"}, {"nonsense", "= banana"}, {"error", "? no idea"},
            {"off-board", "= z26"},           {"occupied", "= a1"},     {"pass", "= pass"},
            {"resign", "= RESIGN"},           {"late-swap", "= swap"}};
        return replies.contains(fault_) ? replies.at(fault_) : "";
    }

    std::map<std::string, std::string> options_;
    std::string habits_;
    std::string fault_;
    Random random_;
    Board board_;
    int history_ = 0;
    int own_moves_ = 0;
    bool may_swap_ = false;
};

} // namespace
} // namespace hexarena

int main(int argc, char** argv) {
    std::map<std::string, std::string> options;
    for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
        options[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
    const bool immortal = options["fault"] == "immortal";
    hexarena::FakeEngine engine(options);
    engine.start();
    for (std::string line; std::getline(std::cin, line);) {
        const auto noise = [&](const char* where) {
            return options["noise"] == where ? "debug: depth 3\n" : "";
        };
        if (options["noise"] == "bar" && line.starts_with("genmove")) {
            std::cout << "\r[=====     ] 50%\r[==========] 100%";
        }
        std::cout << noise("before") + engine.answer(line) + '\n' + noise("within") + '\n' +
                         noise("after")
                  << std::flush;
    }
    if (immortal) {
        hexarena::hang();
    }
}
