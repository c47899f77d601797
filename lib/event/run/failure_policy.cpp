#include "lib/event/run/failure_policy.hpp"

#include <algorithm>

namespace hexarena {

FailurePolicy::VoidVerdict FailurePolicy::note_void(GameId game, std::optional<PlayerId> unstarted,
                                                    Seconds now) {
    const std::vector<Seconds>& delays = limits_.start_delays;
    Delay& attempts = attempts_[game];
    VoidVerdict verdict{.abandons_game =
                            std::cmp_greater_equal(++attempts.failures, limits_.attempts)};
    if (!unstarted && limits_.has_human) {
        return {.abandons_game = true, .stops_run = true};
    }
    if (!unstarted) {
        verdict.stops_run =
            verdict.abandons_game && ++abandoned_in_a_row_ == limits_.abandoned_games;
        return verdict;
    }
    if (verdict.abandons_game) {
        blocked_games_[game] = *unstarted;
    } else if (!delays.empty()) {
        attempts.until = now + delays[std::min(attempts.failures, delays.size()) - 1];
    }

    // Games that were already submitted when a rest began fail too, and are not counted again.
    if (!is_resting(*unstarted, now) && !is_suspended(*unstarted)) {
        Delay& rest = rests_[*unstarted];
        verdict.gives_up_on_engine = rest.failures == delays.size();
        if (!verdict.gives_up_on_engine) {
            verdict.rest = delays[rest.failures++];
            rest.until = now + *verdict.rest;
        }
    }
    return verdict;
}

bool FailurePolicy::note_result(GameId game, PerSeat<PlayerId> players, std::optional<Seat> culprit,
                                bool have_both_moved) {
    attempts_.erase(game);
    abandoned_in_a_row_ = 0;
    for (const Seat seat : both_seats) {
        rests_.erase(players[seat]);
        if (culprit != seat && (have_both_moved || !culprit)) {
            faults_in_a_row_.erase(players[seat]);
        }
    }
    return culprit && ++faults_in_a_row_[players[*culprit]] == limits_.faults_in_a_row;
}

void FailurePolicy::distrust(PlayerId player) {
    suspended_.insert(player);
    changed_.insert(player);
}

void FailurePolicy::forgive(PlayerId player) {
    suspended_.erase(player);
    changed_.erase(player);
    faults_in_a_row_.erase(player);
    rests_.erase(player);
}

void FailurePolicy::forget_attempts() {
    attempts_.clear();
    blocked_games_.clear();
}

bool FailurePolicy::is_due(GameId game, Seconds now) const {
    const auto found = attempts_.find(game);
    return found == attempts_.end() || found->second.until <= now;
}

bool FailurePolicy::is_resting(PlayerId player, Seconds now) const {
    const auto found = rests_.find(player);
    return found != rests_.end() && found->second.until > now;
}

} // namespace hexarena
