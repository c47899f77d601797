#include "lib/schedule/standings.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/enumerate.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/schedule/match_score.hpp"
#include "lib/schedule/pairing_system.hpp"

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
    case TournamentFormat::ladder:
        return key(static_cast<double>(line.points) /
                   std::max(1, line.points + line.losses + line.forfeit_losses));
    default:
        return key(line.points, line.reach, line.head_to_head, line.sonneborn_berger);
    }
}

bool scores_points(const Match& match, TournamentFormat format) {
    if (format == TournamentFormat::tune) {
        return match.stage > 0 && match.is_paired();
    }
    return format != TournamentFormat::round_robin || match.stage <= 0;
}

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

void add_tie_breaks(const MatchScore& score, std::vector<Standing>& lines) {
    for (const int side : {0, 1}) {
        const int won = score.sides[side].points();
        Standing& line = lines[score.sides[side].player];
        const int rivals_points = lines[score.sides[1 - side].player].points;
        line.buchholz += rivals_points;
        line.sonneborn_berger += std::int64_t{won} * rivals_points;
        line.head_to_head += line.points == rivals_points ? won : 0;
    }
}

/// A player who leaves a Swiss tournament with the terms `forfeit` is no longer paired. Each later
/// round counts as forfeit losses, for which no opponent scores.
void add_missed_rounds(const Ledger& ledger, const Roster& roster, std::vector<Standing>& lines) {
    std::map<int, int> lengths;
    std::vector<int> last_round(lines.size(), -1);
    for (const Match& match : ledger.matches()) {
        if (match.is_paired()) {
            lengths[match.stage] = match.length;
            for (const PlayerId player : {match.a, match.b.value_or(match.a)}) {
                last_round[player] = std::max(last_round[player], match.stage);
            }
        }
    }
    for (Standing& line : lines) {
        for (const auto& [stage, length] : lengths) {
            const bool is_lost = stage > last_round[line.player] &&
                                 roster.left_with(line.player, WithdrawalTerms::forfeit);
            line.forfeit_losses += is_lost ? length : 0;
        }
    }
}

} // namespace

std::vector<Standing> compute_standings(const Ledger& ledger, TournamentFormat format,
                                        const std::map<PlayerId, int>& reach) {
    const Roster roster = ledger.roster();
    std::vector<Standing> lines(ledger.player_count);
    for (PlayerId player = 0; player < ledger.player_count; ++player) {
        lines[player] = {.player = player, .reach = reach.contains(player) ? reach.at(player) : 0};
    }
    std::vector<MatchScore> scores;
    for (const Match& match : ledger.matches()) {
        if (!match.b && match.length > 0 && !roster.is_annulled(match.a)) {
            ++lines[match.a].byes;
            lines[match.a].points += match.length;
        } else if (match.b && scores_points(match, format)) {
            add_points(scores.emplace_back(score_match(match, format, roster)), lines);
        }
    }
    for (const MatchScore& score : scores) {
        if (score.has_begun()) {
            add_tie_breaks(score, lines);
        }
    }
    if (format == TournamentFormat::swiss) {
        add_missed_rounds(ledger, roster, lines);
    }

    const auto key = [&](const Standing& line) {
        return std::pair(!roster.is_annulled(line.player), ranking_key(line, format));
    };
    std::ranges::stable_sort(lines, std::greater(), key);
    for (auto&& [place, line] : ranges::views::enumerate(lines)) {
        const bool shares = place > 0 && key(line) == key(lines[place - 1]);
        line.rank = shares ? lines[place - 1].rank : static_cast<int>(place) + 1;
    }
    return lines;
}

std::vector<PlayerId> find_champions(const Schedule& schedule,
                                     const std::vector<Standing>& standings) {
    const std::vector<BracketMatch>& bracket = schedule.plan().bracket;
    const auto& tuning = schedule.plan().tuning;
    if (schedule.games_left() > 0 || (!bracket.empty() && !bracket.back().winner) ||
        (tuning && tuning->final_pairs.total() == 0)) {
        return {};
    }
    const Roster roster = schedule.ledger().roster();
    const auto is_champion = [&](const Standing& line) {
        return line.rank == 1 && !roster.is_annulled(line.player);
    };
    return standings | ranges::views::filter(is_champion) |
           ranges::views::transform(&Standing::player) | ranges::to_vector;
}

} // namespace hexarena
