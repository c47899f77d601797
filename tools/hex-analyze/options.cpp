#include "tools/hex-analyze/options.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/game/record/identity.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {

void add_threads_option(ToolCommand& command, std::optional<int>& threads) {
    command.number("--threads", threads, 1, 1024, "N",
                   "Threads for searching (default: one for each processor)");
}

int thread_count(std::optional<int> option) {
    return option.value_or(static_cast<int>(available_cpus().size()));
}

void for_each_game(std::size_t games, std::optional<int> threads, std::string_view verb,
                   const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> done = 0;
    StatusLine progress;
    const auto show_progress = [&] {
        if (progress.is_due()) {
            progress.show(fmt::format("{} {} of {}", verb, done.load(),
                                      counted(static_cast<std::int64_t>(games), "game")));
        }
        return Interrupts::Request::none;
    };
    in_parallel(games, thread_count(threads), show_progress,
                [&](std::size_t index, const Cancellation&) {
                    work(index);
                    ++done;
                });
}

CLI::Option* add_engine_options(ToolCommand& command, EngineOptions& engine,
                                const std::string& help) {
    CLI::Option* program =
        command.option("--engine", engine.command, "COMMAND", help)->group("Engine");
    for (CLI::Option* option :
         {command.option("--setup", engine.setup, "COMMAND",
                         "A GTP command to send first (repeatable)"),
          command.word("--dialect", dialect_names(), "Its dialect, if not the one detected",
                       [&](int index) { engine.dialect = dialect_names()[index]; }),
          command
              .number("--move-timeout", engine.move_timeout, 0.001, 1e6, "SECONDS",
                      "The longest wait for a move")
              ->capture_default_str(),
          command
              .option("--seed", engine.seed, "N",
                      "For {seed} in the command, and for every random choice")
              ->capture_default_str()}) {
        option->group("Engine")->needs(program);
    }
    return program;
}

void add_counting_options(ToolCommand& command, CountingOptions& options) {
    command.flag("--keep-repeats", options.keep_repeats,
                 "Count duplicate records and copies of games every time");
    command.flag("--keep-unplayed", options.keep_unplayed,
                 "Count games from other programs in which a player never moved");
}

ComparableGames read_comparable_games(const SourceOptions& sources, CountingOptions counting,
                                      std::size_t most_moves) {
    std::deque<GameRecord> games;
    const SourceSummary summary = read_sources(sources, [&](const SourceGame& game) {
        GameRecord& record = games.emplace_back(std::move(game.record));
        if (is_anonymous_opening(record)) {
            // Its place tells it from the others of its file, and is the same in a copy of the
            // file.
            record.round = std::to_string(game.number);
        }
        record.digest = digest_of(record);
        record.moves.resize(std::min(most_moves, record.moves.size()));
        record.moves.shrink_to_fit();
        record.seconds = std::vector<float>();
        record.evaluations = Evaluations();
        record.pair = record.pair.empty() ? "" : record.event + '\n' + record.pair;
    });
    if (games.empty()) {
        summary.fail_for_lack_of_games();
    }
    const CountedGames census = count_games({games.begin(), games.end()}, counting);
    ComparableGames comparable{.notes = left_out_notes(census.left_out),
                               .exit_status = summary.exit_status()};
    std::map<std::string, std::vector<GameRecord>> kinds;
    for (std::size_t index = 0; !games.empty(); games.pop_front(), ++index) {
        if (census.counts[index]) {
            const Rules& rules = games.front().rules;
            const std::string name = to_string(rules.size) + ' ' + to_string(rules.variant);
            kinds[std::string(trim(name))].push_back(std::move(games.front()));
        }
    }
    if (kinds.empty()) {
        throw Error("no game counts. " + comparable.notes.front());
    }
    auto& [name, kind] =
        *std::ranges::max_element(kinds, {}, [](const auto& entry) { return entry.second.size(); });
    if (const auto others =
            std::count(census.counts.begin(), census.counts.end(), true) - std::ssize(kind);
        others > 0) {
        comparable.notes.push_back(
            fmt::format("Only {} is counted, not {} of other kinds; --board chooses another board.",
                        name, counted(others, "game")));
    }
    comparable.rules = kind.front().rules;
    comparable.games = std::move(kind);
    return comparable;
}

} // namespace hexarena
