#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <string>
#include <thread>

#include "formats/text/unicode.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status.hpp"
#include "tools/common/diagnostic_printer.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-tourney/overview_text.hpp"

namespace hexarena {
namespace {

std::string watch_text(const Overview& overview, int height) {
    const std::vector<GameInProgress>& playing = overview.progress.playing;
    const auto boards_below = [&](const std::string& text) {
        return boards_text(playing, terminal_width(Stream::output),
                           height - static_cast<int>(std::ranges::count(text, '\n')),
                           wants_colour(Stream::output));
    };
    const std::string title = printable(describe_tournament(overview.rules)) + '\n';
    const std::string whole = title + overview_text(overview);
    if (const std::string boards = boards_below(whole); !boards.empty() || playing.empty()) {
        return whole + boards;
    }
    // In a low window, a board matters more than the leaders.
    const std::string brief =
        title + progress_line(overview.progress) + games_text({playing.front()});
    const std::string boards = boards_below(brief);
    return boards.empty() ? whole + "The window is too low for a board.\n" : brief + boards;
}

/// On a terminal, follows the tournament until it is finished. Otherwise prints its state once.
int watch_tournament(const std::filesystem::path& path) {
    OverviewReader reader(path);
    Overview overview = reader.read();
    if (is_interactive(Stream::output)) {
        Interrupts interrupts;
        Panel panel(Stream::output);
        for (; overview.progress.state != EventState::finished; overview = reader.read()) {
            if (interrupts.request() != Interrupts::Request::none) {
                return interrupts.exit_status();
            }
            panel.show(watch_text(overview, terminal_height(Stream::output) - 1));
            std::this_thread::sleep_for(Seconds(0.25));
        }
    }
    std::cout << watch_text(overview, std::numeric_limits<int>::max());
    if (overview.progress.state == EventState::finished) {
        Database database(path, Database::Access::read, print_notice);
        for (const std::string& sentence :
             conclusions(load_standings(database, load_existing_state(database)))) {
            std::cout << printable(sentence) << '\n';
        }
    }
    return 0;
}

} // namespace

ToolCommand watch_command() {
    return {.name = "watch",
            .place = 60,
            .summary = "Follow a tournament in this terminal, with its boards",
            .examples = "hex-tourney watch league.db",
            .define = options_and_work(add_database_argument, watch_tournament)};
}

} // namespace hexarena
