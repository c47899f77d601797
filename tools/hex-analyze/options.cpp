#include "tools/hex-analyze/options.hpp"

#include <atomic>
#include <cstdint>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/os/interrupts.hpp"
#include "tools/common/options.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {

void add_threads_option(CLI::App& command, std::optional<int>& threads) {
    add_number(command, "--threads", threads, 1, 1024, "N",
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

CLI::Option* add_engine_options(CLI::App& command, EngineOptions& engine, const std::string& help) {
    CLI::Option* program =
        command.add_option("--engine", engine.command, help)->type_name("COMMAND")->group("Engine");
    for (CLI::Option* option :
         {command.add_option("--setup", engine.setup, "A GTP command to send first (repeatable)")
              ->type_name("COMMAND")
              ->allow_extra_args(false),
          add_word(command, "--dialect", dialect_names(), "Its dialect, if not the one detected",
                   [&](int index) { engine.dialect = dialect_names()[index]; }),
          add_number(command, "--move-timeout", engine.move_timeout, 0.001, 1e6, "SECONDS",
                     "The longest wait for a move")
              ->capture_default_str(),
          command
              .add_option("--seed", engine.seed,
                          "For {seed} in the command, and for every random choice")
              ->type_name("N")
              ->capture_default_str()}) {
        option->group("Engine")->needs(program);
    }
    return program;
}

} // namespace hexarena
