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
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/page_options.hpp"

namespace hexarena {
namespace {

struct ServeOptions {
    std::filesystem::path database;
    int port = 8080;
    std::string address;
    bool show_commands = false;
};

void add_serve_options(CLI::App& command, ServeOptions& options) {
    add_database_argument(command, options.database);
    add_number(command, "--port", options.port, 0, 65535, "N",
               "0 takes a free one (default: 8080)");
    add_bind_option(command, options.address);
    add_show_commands_flag(command, options.show_commands);
}

/// Prints the URL, and serves until it is interrupted.
int serve_tournament(const ServeOptions& options) {
    // A wrong file is an error here, and not in a browser.
    StandingsReader(options.database).read();
    Interrupts interrupts;
    EventSite site(options.database, options.show_commands);
    WebServer server(options.address, options.port, std::bind_front(&EventSite::answer, &site));
    server.start();
    std::cout << server.url() << '\n' << std::flush;
    while (interrupts.request() == Interrupts::Request::none) {
        std::this_thread::sleep_for(Seconds(0.1));
    }
    return interrupts.exit_status();
}

} // namespace

ToolCommand serve_command() {
    return {
        .name = "serve",
        .place = 70,
        .summary = "Show a tournament live in browsers, read-only",
        .examples =
            "hex-tourney serve league.db\nhex-tourney serve league.db --port 8000 --bind 0.0.0.0",
        .define = options_and_work(add_serve_options, serve_tournament)};
}

} // namespace hexarena
