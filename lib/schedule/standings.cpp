#include "lib/schedule/standings.hpp"

#include <algorithm>
#include <array>

#include <range/v3/view/enumerate.hpp>
#include <range/v3/view/filter.hpp>

namespace hexarena {
namespace {

std::array<double, 4> ranking_key(const Standing& line, TournamentFormat format) {
    const auto key = [](auto... values) {
        return std::array<double, 4>{static_cast<double>(values)...};
    };
    switch (format) {
    case TournamentFormat::swiss:
        return key(line.points, line.buchholz, line.sonneborn_berger);
    case TournamentFormat::knockout:
        return key(line.reach);
    case TournamentFormat::gauntlet:
    case TournamentFormat::adaptive:
        return key(static_cast<double>(line.wins) / std::max(1, line.wins + line.losses));
    default:
        return key(line.points, line.reach, line.head_to_head, line.sonneborn_berger);
    }
}

void add_points(const Match& match, std::vector<Standing>& lines) {
    if (!match.b) {
        ++lines[match.a].byes;
        lines[match.a].points += match.length;
        return;
    }
    for (const auto& [own, rival] : match.both_ways()) {
        lines[own].wins += match.wins_of(own);
        lines[own].points += match.wins_of(own);
        lines[own].losses += match.wins_of(rival);
        lines[own].undecided += match.undecided();
    }
}

void add_tie_breaks(const Match& match, std::vector<Standing>& lines) {
    if (match.played() == 0) {
        return;
    }
    for (const auto& [own, rival] : match.both_ways()) {
        lines[own].buchholz += lines[rival].points;
        lines[own].sonneborn_berger += std::int64_t{match.wins_of(own)} * lines[rival].points;
        lines[own].head_to_head +=
            lines[own].points == lines[rival].points ? match.wins_of(own) : 0;
    }
}

} // namespace

std::vector<Standing> compute_standings(const Ledger& ledger, TournamentFormat format,
                                        const std::map<PlayerId, int>& reach) {
    std::vector<Standing> lines(ledger.player_count);
    for (PlayerId player = 0; player < ledger.player_count; ++player) {
        lines[player] = {.player = player, .reach = reach.contains(player) ? reach.at(player) : 0};
    }
    auto counted = ledger.matches() | ranges::views::filter([&](const Match& match) {
                       return format != TournamentFormat::round_robin || match.stage <= 0;
                   });
    for (const Match& match : counted) {
        add_points(match, lines);
    }
    for (const Match& match : counted) {
        add_tie_breaks(match, lines);
    }

    const auto key = [&](const Standing& line) { return ranking_key(line, format); };
    std::ranges::stable_sort(lines, std::greater(), key);
    for (auto&& [place, line] : ranges::views::enumerate(lines)) {
        const bool shares = place > 0 && key(line) == key(lines[place - 1]);
        line.rank = shares ? lines[place - 1].rank : static_cast<int>(place) + 1;
    }
    return lines;
}

} // namespace hexarena
