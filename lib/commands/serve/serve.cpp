#include <functional>
#include <iostream>
#include <thread>

#include "lib/commands/serve/commands.hpp"
#include "lib/event/status/overview.hpp"
#include "lib/terminal/diagnostic_printer.hpp"
#include "lib/web/serve/event_site.hpp"

namespace hexarena {

int serve_tournament(const std::filesystem::path& database, const ServeOptions& options) {
    OverviewReader(database).read(); // so that a wrong file is an error here, and not in a browser
    Interrupts interrupts;
    EventSite site(database, options.show_commands);
    WebServer server(options.address, options.port, std::bind_front(&EventSite::answer, &site));
    server.start();
    std::cout << server.url() << '\n' << std::flush;
    while (interrupts.request() == Interrupts::Request::none) {
        std::this_thread::sleep_for(Seconds(0.1));
    }
    return interrupts.exit_status();
}

int run_and_serve(const RunFlags& flags, RunOptions run, const ServeOptions& options) {
    if (run.database.empty()) {
        run.database = database_for(flags);
    }
    EventSite site(run.database, make_config(flags).shows_commands);
    WebServer server(options.address, options.port, std::bind_front(&EventSite::answer, &site));
    run.on_start = [&] {
        server.start();
        print_notice("Watch it at " + server.url());
    };
    const int status = run_from_flags(flags, run);
    if (constexpr int first_signal_status = 128; status < first_signal_status) {
        std::cout.flush();
        site.wait_for_spectators();
    }
    return status;
}

} // namespace hexarena
