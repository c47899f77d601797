#include "tools/hex-analyze/options.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_set>

#include <fmt/format.h>

#include "formats/source/source_reader.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/os/interrupts.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {

void add_threads_option(ToolCommand& command, std::optional<int>& threads) {
    command.number("--threads", threads, 1, 1024, "N",
                   "Threads for the solver (default: one for each processor)");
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

ComparableGames read_comparable_games(const SourceOptions& sources, std::size_t most_moves) {
    struct Kind {
        std::vector<GameRecord> games;
        std::int64_t repeats = 0;
    };
    std::map<std::string, Kind> kinds;
    std::unordered_set<Fingerprint, Fingerprint::Hash> seen;
    const SourceSummary summary = read_sources(sources, [&](const SourceGame& game) {
        const GameRecord& record = game.record;
        const std::string name =
            to_string(record.rules.size) + ' ' + to_string(record.rules.variant);
        Kind& kind = kinds[std::string(trim(name))];
        kind.repeats += seen.insert(identity_of(record)).second ? 0 : 1;
        const auto end = record.moves.begin() + std::min(most_moves, record.moves.size());
        kind.games.push_back({.rules = record.rules,
                              .moves = {record.moves.begin(), end},
                              .result = record.result,
                              .pair = record.pair.empty() ? "" : record.event + '\n' + record.pair,
                              .opening_length = record.opening_length});
    });
    if (kinds.empty()) {
        summary.fail_for_lack_of_games();
    }
    auto& [name, kind] = *std::ranges::max_element(
        kinds, {}, [](const auto& entry) { return entry.second.games.size(); });
    ComparableGames comparable{.rules = kind.games.front().rules,
                               .exit_status = summary.exit_status()};
    if (const std::int64_t others = summary.games - std::ssize(kind.games); others > 0) {
        comparable.notes.push_back(
            fmt::format("Only {} is counted, not {} of other kinds; --board chooses another board.",
                        name, counted(others, "game")));
    }
    if (kind.repeats > 0) {
        comparable.notes.push_back(
            fmt::format("{} counted more than once; --unique prevents that.",
                        counted(kind.repeats, "record") + (kind.repeats == 1 ? " is" : " are")));
    }
    comparable.games = std::move(kind.games);
    return comparable;
}

} // namespace hexarena
