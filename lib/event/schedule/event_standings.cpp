#include "lib/event/schedule/event_standings.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/numeric/accumulate.hpp>

namespace hexarena {
namespace {

std::string remark_on_match(const MatchScore& score) {
    const auto& [a, b] = score.sides;
    std::vector<std::string> remarks;
    if (score.is_annulled) {
        remarks.emplace_back("annulled");
    }
    if (const int forfeits = std::max(a.forfeit_losses, b.forfeit_losses); forfeits > 0) {
        remarks.push_back(fmt::format("{} forfeited{}", forfeits,
                                      a.forfeit_losses == b.forfeit_losses ? " by both" : ""));
    }
    if (score.undecided > 0) {
        remarks.push_back(fmt::format("{} undecided", score.undecided));
    }
    if (score.open > 0) {
        remarks.push_back(fmt::format("{} to play", score.open));
    }
    return fmt::format("{}", fmt::join(remarks, ", "));
}

} // namespace

EventStandings::EventStandings(const Schedule& schedule, std::vector<StoredPlayer> all_players)
    : players(std::move(all_players)), ledger(schedule.ledger()), format(schedule.format()),
      games_played(schedule.games_played()), games_left(schedule.games_left()),
      standings(compute_standings(ledger, *format)), rounds(format->rounds(ledger)) {
    const Roster roster = ledger.roster();
    const auto is_remaining = [&](const Standing& line) {
        return line.rank > 0 && roster.is_active(line.player);
    };
    if (!is_complete() || std::ranges::none_of(standings, is_remaining)) {
        return;
    }
    if (const auto obstacle = format->obstacle_to_title(roster, standings)) {
        why_no_champion = *obstacle;
        return;
    }
    for (const Standing& line : standings) {
        if (line.rank == 1 && !roster.is_annulled(line.player)) {
            champions.push_back(line.player);
        }
    }
}

int EventStandings::undecided() const {
    return ranges::accumulate(ledger.matches(), 0, std::plus(), &Match::undecided);
}

bool EventStandings::has_points_that_decide_nothing() const {
    return std::ranges::any_of(standings, [](const Standing& line) {
        return line.rank > 0 && line.deciding_points != line.points;
    });
}

std::string EventStandings::shown_name(PlayerId player) const {
    const std::string& name = players[player].name;
    if (ledger.is_active(player)) {
        return name;
    }
    return name + (ledger.roster().is_annulled(player) ? " (annulled)" : " (withdrawn)");
}

std::string EventStandings::current_round() const {
    const auto is_open = [](const RoundMatch& match) { return match.score.open > 0; };
    const auto round = std::ranges::find_if(
        rounds, [&](const Round& one) { return std::ranges::any_of(one.matches, is_open); });
    return round == rounds.end() ? "" : format->round_name(round->number - 1);
}

ListedMatch EventStandings::listed(const RoundMatch& match, Field round) const {
    const auto& [a, b] = match.score.sides;
    return {.round = std::move(round),
            .names = {players[a.player].name, players[b.player].name},
            .points = match.score.has_begun() ? std::optional(std::array{a.points(), b.points()})
                                              : std::nullopt,
            .winner = match.winner ? players[*match.winner].name : "",
            .note = remark_on_match(match.score)};
}

RoundsLayout EventStandings::listed_rounds(std::string title, std::string heading,
                                           int skipped) const {
    RoundsLayout layout{std::move(title), std::move(heading)};
    for (const Round& round : rounds) {
        if (round.number <= skipped) {
            continue;
        }
        for (const RoundMatch& match : round.matches) {
            layout.matches.push_back(listed(match, round.number - skipped));
        }
        for (const PlayerId player : round.byes) {
            layout.matches.push_back(
                {.round = round.number - skipped, .names = {players[player].name}, .note = "bye"});
        }
    }
    return layout;
}

} // namespace hexarena
