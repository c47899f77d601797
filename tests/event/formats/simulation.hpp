#pragma once

#include <functional>
#include <numeric>

#include <fmt/format.h>

#include "lib/base/settings/config_node.hpp"
#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena::test {

/// Decides a game between the players in the first and second seats.
using Oracle = std::function<std::optional<Seat>(PlayerId, PlayerId)>;

inline std::optional<Seat> lower_number_wins(PlayerId first, PlayerId second) {
    return first < second ? Seat::first : Seat::second;
}

inline std::optional<Seat> first_seat_wins(PlayerId, PlayerId) {
    return Seat::first;
}

/// The format that these keys of a tournament file give.
inline AnyFormat format_from(const std::string& keys) {
    const ConfigNode root = ConfigNode::parse('{' + keys + '}', "t.json");
    TournamentRules rules;
    read_rules(root, rules);
    complete_rules(root, rules, 0);
    return rules.format;
}

inline AnyFormat format_named(std::string_view name, int games = 2, const std::string& keys = "") {
    return format_from(fmt::format(R"("format": "{}", "games": {}{}{})", name, games,
                                   keys.empty() ? "" : ", ", keys));
}

/// Keys with which each format but a tuning plays a few dozen games.
inline const std::vector<std::pair<std::string, std::string>> short_formats{
    {"round-robin", R"("playoffs": 2)"},
    {"gauntlet", ""},
    {"swiss", ""},
    {"adaptive", R"("adaptive": {"budget": 60})"},
    {"ladder", ""},
    {"knockout", R"("playoffs": 2)"},
    {"sprt", ""}};

inline std::vector<Standing> standings_of(const Schedule& schedule) {
    return compute_standings(schedule.ledger(), *schedule.format());
}

inline Ledger with_players(int count, Ledger ledger = {}) {
    ledger.player_count = count;
    ledger.lineup.resize(count);
    std::iota(ledger.lineup.begin(), ledger.lineup.end(), 0);
    return ledger;
}

/// Plays games one at a time until none is wanted, and lists their players by seat.
inline std::vector<std::pair<PlayerId, PlayerId>> play_out(Schedule& schedule, const Oracle& oracle,
                                                           std::size_t most = 100'000) {
    std::vector<std::pair<PlayerId, PlayerId>> games;
    schedule.replan();
    for (std::optional<Fixture> next; games.size() < most && (next = schedule.next());
         schedule.replan()) {
        const Match& match = schedule.ledger().matches()[next->match];
        games.emplace_back(match.player_in(Seat::first, next->number),
                           match.player_in(Seat::second, next->number));
        schedule.record(*next, oracle(games.back().first, games.back().second));
    }
    return games;
}

} // namespace hexarena::test
