#pragma once

#include <functional>
#include <numeric>

#include "lib/event/schedule/schedule.hpp"

namespace hexarena::test {

/// Decides a game between the players in the first and second seats.
using Oracle = std::function<std::optional<Seat>(PlayerId, PlayerId)>;

inline std::optional<Seat> lower_number_wins(PlayerId first, PlayerId second) {
    return first < second ? Seat::first : Seat::second;
}

inline std::optional<Seat> first_seat_wins(PlayerId, PlayerId) {
    return Seat::first;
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
