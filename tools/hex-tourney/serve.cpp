#include <filesystem>
#include <functional>
#include <iostream>
#include <string>
#include <thread>

#include "lib/base/core/seconds.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/status/status.hpp"
#include "lib/web/serve/event_site.hpp"
#include "lib/web/serve/web_server.hpp"
#include "tools/common/command.hpp"
#include "tools/hex-tourney/options.hpp"

namespace hexarena {
namespace {

/// Prints the URL, and serves until it is interrupted.
int serve_tournament(const std::filesystem::path& database, const std::string& address, int port,
                     bool show_commands) {
    // A wrong file is an error here, and not in a browser.
    StandingsReader(database).read();
    Interrupts interrupts;
    EventSite site(database, show_commands);
    WebServer server(address, port, std::bind_front(&EventSite::answer, &site));
    server.start();
    std::cout << server.url() << '\n' << std::flush;
    while (interrupts.request() == Interrupts::Request::none) {
        std::this_thread::sleep_for(Seconds(0.1));
    }
    return interrupts.exit_status();
}

} // namespace

ToolCommand serve_command() {
    ToolCommand command(
        "serve", 70, "Show a tournament live in browsers, read-only",
        "hex-tourney serve league.db\nhex-tourney serve league.db --port 8000 --bind 0.0.0.0");
    const auto& database = add_database_argument(command);
    int& port = command.keep(8080);
    auto& address = command.keep<std::string>();
    bool& show_commands = command.keep(false);
    command.number("--port", port, 0, 65535, "N", "0 takes a free one (default: 8080)");
    add_page_options(command, address, show_commands);
    command.runs([&] { return serve_tournament(database, address, port, show_commands); });
    return command;
}

} // namespace hexarena
