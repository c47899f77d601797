#pragma once

// The options that several subcommands have.

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/engines/entry/engine_entry.hpp"
#include "lib/event/run/requests.hpp"
#include "lib/game/rules/rules.hpp"
#include "tools/common/command.hpp"

namespace hexarena {

/// Adds the argument DB, for a tournament database, and returns its target.
const std::filesystem::path& add_database_argument(ToolCommand& command);

/// Has an organiser's request carried out, by the run if one is going, and prints the event that
/// was recorded. Returns the exit status.
int submit_request(const std::filesystem::path& database, const OrganiserRequest& request);

/// Adds DB, and makes the command submit a request to it. The request is returned to be filled.
template <typename Request>
Request& submits(ToolCommand& command) {
    const auto& database = add_database_argument(command);
    auto& request = command.keep<Request>();
    command.runs([&] { return submit_request(database, request); });
    return request;
}

/// Adds `--bind`, which it returns, and `--show-commands`, for the served page. Gives `address` its
/// default.
CLI::Option* add_page_options(ToolCommand& command, std::string& address, bool& shows_commands);

/// Adds the `--protocol` of commands that find a submission's by reading it.
void add_course_protocol(ToolCommand& command, std::string& protocol);

/// An engine as the flags of `check` and `bridge` describe it.
struct EngineFlags {
    std::vector<std::string> command;
    std::string protocol = "gtp";
    std::string entry;
    std::optional<std::string> dialect;
    std::vector<std::string> setup;
    std::optional<std::string> board; ///< By default the protocol's usual one.
    bool no_swap = false;
    bool knows_no_swap = false;
};

/// Adds COMMAND, with this help, and the options that describe the engine.
void add_engine_flags(ToolCommand& command, EngineFlags& flags, const std::string& command_help);

/// The engine, with its program located, and the rules that the flags give.
std::pair<EngineSpec, Rules> engine_and_rules(const EngineFlags& flags);

} // namespace hexarena
