#include "lib/event/formats/format.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>

#include "lib/base/settings/setting.hpp"

namespace hexarena {

Format::Format(FormatTraits traits) : traits_(traits) {
    if (traits_.ranking.empty()) {
        traits_.ranking =
            "Ranked by points, then by playoffs, then by the games between the tied players, "
            "then by Sonneborn-Berger (the points of the opponents beaten).";
    }
}

Settings Format::settings() {
    return {};
}

void Format::validate(const std::vector<EngineSpec>& engines) const {
    if (engines.size() < 2) {
        throw UsageError(
            fmt::format("a tournament needs at least two engines, and has {}", engines.size()));
    }
}

bool Format::can_continue(const Format& before) const {
    return before.traits_.name == traits_.name;
}

void Format::require_same_lineup(bool has_same_lineup, std::string_view event) {
    if (!has_same_lineup) {
        throw UsageError(fmt::format("the engines of this {} and their order are fixed once it has "
                                     "begun; use a new database",
                                     event));
    }
}

std::vector<int> Format::replan(Ledger& ledger) {
    plan_ = plan(ledger);
    std::ranges::move(std::exchange(plan_.drawn, {}), std::back_inserter(ledger.drawn));
    return ledger.apply(std::exchange(plan_.encounters, {}));
}

std::vector<PlayerId> Format::contenders(const Ledger& ledger) const {
    std::vector<PlayerId> players(ledger.player_count);
    std::iota(players.begin(), players.end(), 0);
    return players;
}

Format::RankingKey Format::ranking_key(const Standing& line) const {
    return {1.0 * line.deciding_points, 1.0 * line.reach, 1.0 * line.head_to_head,
            static_cast<double>(line.sonneborn_berger)};
}

std::vector<Round> Format::rounds(const Ledger& ledger) const {
    const Roster roster = ledger.roster();
    std::map<int, Round> rounds;
    for (const Match& match : ledger.matches()) {
        if (match.length == 0 && (match.stage != 0 || match.played() == 0)) {
            continue;
        }
        Round& round = rounds.try_emplace(match.stage, Round{match.stage + 1}).first->second;
        if (!match.b) {
            round.byes.push_back(match.a);
            continue;
        }
        auto& [score, winner] =
            round.matches.emplace_back(RoundMatch{score_match(match, *this, roster)});
        score.open = plan_.needs_no_more_games ? 0 : score.open;
        if (const auto& [a, b] = score.sides; score.open == 0 && a.points() != b.points()) {
            winner = a.points() > b.points() ? a.player : b.player;
        }
    }
    return rounds | ranges::views::values | ranges::to_vector;
}

std::string Format::round_in_record(int stage, int /*last_stage*/) const {
    return stage == Encounter::unscheduled ? "extra" : std::to_string(stage + 1);
}

RankingColumns Format::columns(const std::vector<Standing>& standings) const {
    return {.has_points = has_any(standings, &Standing::forfeit_wins)};
}

AnyFormat::AnyFormat() : AnyFormat(all_formats().front()) {}

} // namespace hexarena
