#pragma once

// The options of the served page, which `run` and `serve` share.

#include <string>

#include "tools/common/options.hpp"

namespace hexarena {

/// Also gives `address` its default.
inline CLI::Option* add_bind_option(CLI::App& command, std::string& address) {
    address = "127.0.0.1";
    return command
        .add_option("--bind", address,
                    "The address to listen on (default: 127.0.0.1; 0.0.0.0 for all)")
        ->type_name("ADDRESS");
}

inline void add_show_commands_flag(CLI::App& command, bool& is_set) {
    command.add_flag("--show-commands", is_set,
                     "Also show the engines' command lines and set-up in the page");
}

} // namespace hexarena
