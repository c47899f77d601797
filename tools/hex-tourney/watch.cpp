#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "formats/text/unicode.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/os/interrupts.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-tourney/overview_text.hpp"

namespace hexarena {
namespace {

std::string watch_text(const TournamentStatus& status, int height) {
    const std::vector<GameInProgress>& playing = status.progress.playing;
    const auto boards_below = [&](const std::string& text) {
        return boards_text(playing, terminal_width(Stream::output),
                           height - static_cast<int>(std::ranges::count(text, '\n')),
                           wants_colour(Stream::output));
    };
    const std::string title = printable(describe_tournament(status.rules)) + '\n';
    const std::string whole = title + overview_text(status);
    if (const std::string boards = boards_below(whole); !boards.empty() || playing.empty()) {
        return whole + boards;
    }
    // In a low window, a board matters more than the leaders.
    const std::string brief = title + progress_line(status) + games_text({playing.front()});
    const std::string boards = boards_below(brief);
    return boards.empty() ? whole + "The window is too low for a board.\n" : brief + boards;
}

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
    return {.name = "watch",
            .place = 60,
            .summary = "Follow a tournament in this terminal, with its boards",
            .examples = "hex-tourney watch league.db",
            .define = options_and_work(add_database_argument, watch_tournament)};
}

} // namespace hexarena
