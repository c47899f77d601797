#include "tools/hex-tourney/progress_display.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/game/draw/diagram.hpp"
#include "lib/interface/tournament.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_leaders = 5;
constexpr std::ptrdiff_t most_listed_games = 8;

/// A name that leaves room for the figures beside it.
std::string short_name(const std::string& name) {
    constexpr int widest = 24;
    std::string text = printable(name);
    if (display_width(text) <= widest) {
        return text;
    }
    // The end is kept, since names often differ only there.
    const std::string end = text.substr(start_of_character(text, text.size() - 6));
    text.resize(start_of_character(text, 4 * widest));
    while (display_width(text) + 3 + display_width(end) > widest) {
        text.resize(start_of_character(text, text.size() - 1));
    }
    return text + "..." + end;
}

std::string leaders_text(const TournamentStatus& status) {
    Table table{.headings = {"Rank", "Player", "Points", "Wins", "Losses"}};
    for (const Standing& line : status.standings) {
        if (table.rows.size() < most_leaders) {
            table.rows.push_back({rank_field(line), short_name(status.players[line.player].name),
                                  line.points, line.wins, line.losses});
        }
    }
    return to_text(table);
}

std::string faults_line(const TournamentStatus& status) {
    std::vector<std::pair<PlayerId, int>> counts(status.faults.begin(), status.faults.end());
    std::ranges::stable_sort(counts, std::greater(), &std::pair<PlayerId, int>::second);
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [player, count] : counts) {
        parts.push_back(fmt::format("{} {}", short_name(status.players[player].name), count));
    }
    return "Faults: " + (parts.empty() ? "none" : some_of(parts)) + '\n';
}

/// A board under its caption, as lines that are padded to the same width.
struct BoardTile {
    std::vector<std::string> lines;
    int width = 0;
};

std::string board_caption(const GameInProgress& game) {
    std::string caption = fmt::format("Game {}", game.game);
    if (game.away) {
        return fmt::format("{}: {} is cut off", caption, *game.away == Seat::first ? 'X' : 'O');
    }
    if (const Evaluations& all = game.progress.evaluations; !all.empty() && all.back()) {
        const Seat mover = chooser_of(game.rules, all.size() - 1);
        caption += fmt::format(": {} gives itself {:.0f}%", mover == Seat::first ? 'X' : 'O',
                               100 * all.back()->win_rate);
    }
    return caption;
}

BoardTile board_tile(const GameInProgress& game, bool colour) {
    const Diagram diagram = diagram_of(Game(game.rules, game.progress.moves));
    const std::string heading =
        fmt::format("{}\nX {}, O {}\n", board_caption(game), short_name(game.players[Seat::first]),
                    short_name(game.players[Seat::second]));
    const std::string plain = heading + to_terminal(diagram);
    const std::string shown = heading + to_terminal(diagram, colour);
    const std::vector<std::string_view> plain_lines = split(plain, '\n');
    const std::vector<std::string_view> shown_lines = split(shown, '\n');
    BoardTile tile{.width = display_width(std::ranges::max(plain_lines, {}, display_width)) + 3};
    for (std::size_t line = 0; line < plain_lines.size(); ++line) {
        if (!plain_lines[line].empty()) {
            tile.lines.push_back(std::string(shown_lines[line]) +
                                 std::string(tile.width - display_width(plain_lines[line]), ' '));
        }
    }
    return tile;
}

std::string progress_line(const TournamentStatus& status) {
    const EventProgress& progress = status.progress;
    std::vector<std::string> parts{counted(status.games_played, "game")};
    if (!status.is_open_ended()) {
        constexpr int cells = 24;
        const int total = status.games_played + status.games_left;
        const auto filled = std::int64_t{cells} * status.games_played / std::max(total, 1);
        parts = {fmt::format("[{:#<{}}{:-<{}}] {}/{} games", "", filled, "", cells - filled,
                             status.games_played, total)};
    }
    parts.push_back(progress.time_left ? clock_text(*progress.time_left) + " left" : "");
    parts.push_back(to_lower(status.current_round()));
    parts.push_back(status.format->verdict_so_far());
    parts.emplace_back(progress.state == EventState::running ? "" : name_of(progress.state));
    std::erase(parts, "");
    return fmt::format("{}\n", fmt::join(parts, ", "));
}

/// The first games in progress, with their clocks.
std::string games_text(const std::vector<GameInProgress>& games) {
    std::vector<GameInProgress> listed(
        games.begin(), games.begin() + std::min(std::ssize(games), most_listed_games));
    for (GameInProgress& game : listed) {
        std::ranges::transform(game.players.values, game.players.values.begin(), short_name);
    }
    const auto others = games.size() - listed.size();
    return (games.empty() ? "" : to_text(playing_table(listed))) +
           (others > 0 ? fmt::format("and {} more\n", others) : "");
}

/// The progress, the leaders, the faults and the games in progress.
std::string overview_text(const TournamentStatus& status) {
    const bool has_points = !status.format->own_table() || status.standings.front().points > 0;
    return progress_line(status) + (has_points ? leaders_text(status) : "") + faults_line(status) +
           games_text(status.progress.playing);
}

/// As many boards of the games in progress as fit an area, side by side and then below each other.
std::string boards_text(const std::vector<GameInProgress>& games, int width, int height,
                        bool colour) {
    std::vector<std::string> lines;
    std::size_t top = 0; // of the row of boards that is being filled
    int left = 0;
    for (const GameInProgress& game : games) {
        const BoardTile tile = board_tile(game, colour);
        if (lines.empty() || left + tile.width > width) {
            top = lines.size() + 1;
            left = 0;
        }
        if (std::cmp_greater(top + tile.lines.size(), height)) {
            break;
        }
        lines.resize(std::max(lines.size(), top + tile.lines.size()), std::string(left, ' '));
        for (std::size_t line = 0; top + line < lines.size(); ++line) {
            lines[top + line] +=
                line < tile.lines.size() ? tile.lines[line] : std::string(tile.width, ' ');
        }
        left += tile.width;
    }
    std::string text;
    for (const std::string& line : lines) {
        text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
    }
    return text;
}

} // namespace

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

ProgressDisplay::ProgressDisplay(Style style, std::filesystem::path database,
                                 std::function<void()> on_start)
    : style_(style), database_(std::move(database)), on_start_(std::move(on_start)) {
    if (style == Style::panel) {
        panel_.emplace(Stream::error);
    }
}

ProgressDisplay::~ProgressDisplay() {
    flush();
}

void ProgressDisplay::on_start() {
    if (on_start_) {
        on_start_();
    }
}

void ProgressDisplay::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    if (style_ == Style::lines || outcome.culprit || !outcome.played) {
        lines_.append(describe_outcome(job, outcome)).push_back('\n');
    }
}

void ProgressDisplay::on_warning(const std::string& text) {
    lines_.append(printable_lines(text)).push_back('\n');
}

void ProgressDisplay::on_progress(const Schedule& schedule) {
    if (const std::string verdict = schedule.format()->verdict_so_far();
        style_ == Style::lines && std::exchange(last_verdict_, verdict) != verdict) {
        lines_.append(verdict).push_back('\n');
    }
    if (const auto start = std::chrono::steady_clock::now(); panel_ && start >= next_overview_) {
        overview_ = overview_of(schedule);
        next_overview_ = start + std::max<std::chrono::nanoseconds>(
                                     std::chrono::milliseconds(250),
                                     20 * (std::chrono::steady_clock::now() - start));
    }
    flush();
}

void ProgressDisplay::on_notice(const std::string& text) {
    on_warning(text);
    flush();
}

std::string ProgressDisplay::overview_of(const Schedule& schedule) const {
    try {
        Database database(database_, Database::Access::read);
        return overview_text(load_standings(database, schedule));
    } catch (const Error& error) {
        return printable(error.what()) + '\n'; // The games go on without it.
    }
}

void ProgressDisplay::flush() {
    if (panel_) {
        panel_->show(overview_, lines_);
    } else if (!lines_.empty()) {
        std::cerr << lines_;
    }
    lines_.clear();
}

std::optional<TournamentStatus> play_with_lines(const Tournament& tournament,
                                                const std::filesystem::path& database,
                                                bool is_quiet, Interrupts& interrupts) {
    try {
        using enum ProgressDisplay::Style;
        ProgressDisplay display(is_quiet ? quiet : lines, database, {});
        return tournament.play(display, [&] { return interrupts.request(); });
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

} // namespace hexarena
