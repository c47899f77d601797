#include "lib/event/schedule/standings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/event/schedule/batch_evidence.hpp"
#include "lib/event/schedule/deciding_games.hpp"
#include "lib/event/schedule/match_score.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {
namespace {

bool ranks_by_rating(TournamentFormat format) {
    return format == TournamentFormat::adaptive || format == TournamentFormat::ladder;
}

std::array<double, 4> ranking_key(const Standing& line, TournamentFormat format, const Plan& plan) {
    const auto key = [](auto... values) {
        return std::array<double, 4>{static_cast<double>(values)...};
    };
    if (ranks_by_rating(format)) {
        // Ratings that differ only by rounding errors are equal.
        return line.rating ? key(1, -line.rating->group, std::round(line.rating->elo * 100))
                           : key();
    }
    switch (format) {
    case TournamentFormat::swiss:
        return key(line.points, line.buchholz, line.sonneborn_berger);
    case TournamentFormat::knockout:
        return key(std::ranges::count(plan.title_holders, line.player), line.reach);
    case TournamentFormat::gauntlet:
        return key(static_cast<double>(line.deciding_points) / std::max(1, line.deciding_games));
    default:
        return key(line.deciding_points, line.reach, line.head_to_head, line.sonneborn_berger);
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

/// The ratings of the Elo table, in which the games of annulled players count too.
void add_ratings(const Ledger& ledger, const std::vector<PlayerId>& everyone,
                 std::vector<Standing>& lines) {
    const Tally tally = tally_among(ledger, find_evidence(ledger), everyone);
    const Fit fit = fit_ratings(tally, {.errors = ErrorMethod::none});
    for (const auto& matchup : tally.matchups) {
        for (const PlayerId player : {matchup.first, matchup.second}) {
            lines[player].rating = fit.ratings[player];
        }
    }
}

/// The lines by player, without ranks.
std::vector<Standing> count_points(const Ledger& ledger, const FormatSettings& format,
                                   const Roster& roster) {
    std::vector<Standing> lines(ledger.player_count);
    std::optional<DecidingGames> deciding;
    if (format.kind == TournamentFormat::round_robin || format.kind == TournamentFormat::gauntlet) {
        deciding.emplace(ledger, format);
        std::ranges::for_each(ledger.matches(), [&](const Match& match) { deciding->add(match); });
        deciding->settle();
    }
    std::vector<MatchScore> deciding_scores;
    for (const Match& match : ledger.matches()) {
        if (!match.b && match.length > 0 && !roster.is_annulled(match.a)) {
            ++lines[match.a].byes;
            lines[match.a].points += match.length;
            lines[match.a].deciding_points += match.length;
        } else if (match.b && scores_points(match, format.kind)) {
            const MatchScore score = score_match(match, format.kind, roster);
            add_points(score, lines);
            add_deciding_points(
                deciding_scores.emplace_back(deciding ? deciding->score(match) : score), lines);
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

std::vector<Standing> compute_standings(const Ledger& ledger, const FormatSettings& format,
                                        const Plan& plan) {
    const Roster roster = ledger.roster();
    const std::vector<PlayerId> contenders = contenders_in(ledger, format);
    std::vector<Standing> lines = count_points(ledger, format, roster);
    for (PlayerId player = 0; player < ledger.player_count; ++player) {
        lines[player].player = player;
        lines[player].reach = plan.reach.contains(player) ? plan.reach.at(player) : 0;
    }
    if (format.kind == TournamentFormat::swiss) {
        add_missed_rounds(ledger, roster, lines);
    }
    if (ranks_by_rating(format.kind)) {
        add_ratings(ledger, contenders, lines);
    }
    const auto key = [&](const Standing& line) {
        return std::tuple(std::ranges::binary_search(contenders, line.player),
                          !roster.is_annulled(line.player), ranking_key(line, format.kind, plan));
    };
    std::ranges::stable_sort(lines, std::greater(), key);
    for (std::size_t place = 0; place < contenders.size(); ++place) {
        const bool shares = place > 0 && key(lines[place]) == key(lines[place - 1]);
        lines[place].rank = shares ? lines[place - 1].rank : static_cast<int>(place) + 1;
    }
    return lines;
}

Title find_champions(const Schedule& schedule, const FormatSettings& format,
                     const std::vector<Standing>& standings) {
    const Plan& plan = schedule.plan();
    const Roster roster = schedule.ledger().roster();
    const auto is_remaining = [&](const Standing& line) {
        return line.rank > 0 && roster.is_active(line.player);
    };
    if (schedule.games_left() > 0 || std::ranges::none_of(standings, is_remaining) ||
        (!plan.bracket.empty() && plan.title_holders.empty()) ||
        (plan.tuning && plan.tuning->final_pairs.total() == 0)) {
        return {};
    }
    const auto is_in_contest = [&](const Standing& line) {
        return line.rank > 0 && !roster.is_annulled(line.player);
    };
    if (format.kind == TournamentFormat::gauntlet &&
        std::ranges::count_if(standings, is_in_contest) == 1) {
        return {.cause = NoChampion::lone_challenger};
    }
    const auto is_unconnected = [&](const Standing& line) {
        return is_remaining(line) &&
               (!line.rating || line.rating->group != standings.front().rating->group);
    };
    if (ranks_by_rating(format.kind) &&
        (!standings.front().rating || std::ranges::any_of(standings, is_unconnected))) {
        return {.cause = NoChampion::unconnected};
    }
    const auto is_champion = [&](const Standing& line) {
        return line.rank == 1 && is_in_contest(line);
    };
    return {standings | ranges::views::filter(is_champion) |
            ranges::views::transform(&Standing::player) | ranges::to_vector};
}

} // namespace hexarena
