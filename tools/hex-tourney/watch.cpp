#include <filesystem>
#include <iostream>
#include <limits>
#include <string>
#include <thread>

#include "formats/text/unicode.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status.hpp"
#include "tools/common/command.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-tourney/options.hpp"
#include "tools/hex-tourney/progress_display.hpp"

namespace hexarena {
namespace {

/// On a terminal, follows the tournament until it is finished. Otherwise prints its state once.
int watch_tournament(const std::filesystem::path& path) {
    StandingsReader reader(path);
    const TournamentStatus& status = reader.read();
    if (is_interactive(Stream::output)) {
        Interrupts interrupts;
        Panel panel(Stream::output);
        for (; status.progress.state != EventState::finished; reader.read()) {
            if (interrupts.request() != Interrupts::Request::none) {
                return interrupts.exit_status();
            }
            panel.show(watch_text(status, terminal_height(Stream::output) - 1));
            std::this_thread::sleep_for(Seconds(0.25));
        }
    }
    std::cout << watch_text(status, std::numeric_limits<int>::max());
    if (status.progress.state == EventState::finished) {
        for (const std::string& sentence : conclusions(status)) {
            std::cout << printable(sentence) << '\n';
        }
    }
    return 0;
}

} // namespace

ToolCommand watch_command() {
    ToolCommand command("watch", 60, "Follow a tournament in this terminal, with its boards",
                        "hex-tourney watch league.db");
    const auto& database = add_database_argument(command);
    command.runs([&] { return watch_tournament(database); });
    return command;
}

} // namespace hexarena
