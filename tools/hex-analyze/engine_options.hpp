#pragma once

#include <string>

#include "lib/analysis/engine_options.hpp"
#include "tools/common/options.hpp"

namespace hexarena {

/// Adds `--engine`, which it returns, with this help, and the options that need it.
inline CLI::Option* add_engine_options(CLI::App& command, EngineOptions& engine,
                                       const std::string& help) {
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
