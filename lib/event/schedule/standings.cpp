#include "lib/event/schedule/standings.hpp"

#include <algorithm>

#include "lib/event/formats/format.hpp"

namespace hexarena {
namespace {

void add_points(const MatchScore& score, std::vector<Standing>& lines) {
    for (const int side : {0, 1}) {
        const SideScore& own = score.sides[side];
        Standing& line = lines[own.player];
        line.wins += own.wins;
        line.losses += score.sides[1 - side].wins;
        line.undecided += score.undecided;
        line.forfeit_wins += own.forfeit_wins;
        line.forfeit_losses += own.forfeit_losses;
        line.points += own.points();
    }
}

void add_deciding_points(const MatchScore& score, std::vector<Standing>& lines) {
    for (const int side : {0, 1}) {
        const SideScore& own = score.sides[side];
        lines[own.player].deciding_points += own.points();
        lines[own.player].deciding_games +=
            own.points() + own.forfeit_losses + score.sides[1 - side].wins + score.dropped;
    }
}

void add_tie_breaks(const MatchScore& score, std::vector<Standing>& lines) {
    for (const int side : {0, 1}) {
        const int won = score.sides[side].points();
        Standing& line = lines[score.sides[side].player];
        const int rivals_points = lines[score.sides[1 - side].player].deciding_points;
        line.buchholz += rivals_points;
        line.sonneborn_berger += std::int64_t{won} * rivals_points;
        line.head_to_head += line.deciding_points == rivals_points ? won : 0;
    }
}

/// The lines by player, without ranks.
std::vector<Standing> count_points(const Ledger& ledger, const Format& format,
                                   const Roster& roster) {
    std::vector<Standing> lines(ledger.player_count);
    const Format::MatchScorer deciding = format.deciding_games(ledger);
    std::vector<MatchScore> deciding_scores;
    for (const Match& match : ledger.matches()) {
        if (!match.b && match.length > 0 && !roster.is_annulled(match.a)) {
            ++lines[match.a].byes;
            lines[match.a].points += match.length;
            lines[match.a].deciding_points += match.length;
        } else if (match.b && format.scores_points(match)) {
            const MatchScore score = score_match(match, format, roster);
            add_points(score, lines);
            add_deciding_points(deciding_scores.emplace_back(deciding ? deciding(match) : score),
                                lines);
        }
    }
    for (const MatchScore& score : deciding_scores) {
        if (score.has_begun()) {
            add_tie_breaks(score, lines);
        }
    }
    return lines;
}

} // namespace

std::vector<Standing> compute_standings(const Ledger& ledger, const Format& format) {
    const Roster roster = ledger.roster();
    const std::vector<PlayerId> contenders = format.contenders(ledger);
    const std::map<PlayerId, int>& reach = format.last_plan().reach;
    std::vector<Standing> lines = count_points(ledger, format, roster);
    for (PlayerId player = 0; player < ledger.player_count; ++player) {
        lines[player].player = player;
        lines[player].reach = reach.contains(player) ? reach.at(player) : 0;
    }
    format.add_figures(ledger, lines);

    const auto key = [&](const Standing& line) {
        return std::tuple(std::ranges::binary_search(contenders, line.player),
                          !roster.is_annulled(line.player), format.ranking_key(line));
    };
    std::ranges::stable_sort(lines, std::greater(), key);
    for (std::size_t place = 0; place < contenders.size(); ++place) {
        const bool shares = place > 0 && key(lines[place]) == key(lines[place - 1]);
        lines[place].rank = shares ? lines[place - 1].rank : static_cast<int>(place) + 1;
    }
    return lines;
}

bool has_any(const std::vector<Standing>& standings, int Standing::* figure) {
    return std::ranges::any_of(standings, [&](const Standing& line) { return line.*figure > 0; });
}

} // namespace hexarena
