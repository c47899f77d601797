#include "lib/ratings/lists/activity.hpp"

#include <algorithm>

namespace hexarena {

void Activity::add(const RatedGame& game, Day day) {
    for (const int player : {game.first, game.second}) {
        last_[player] = std::max(last_[player], day);
    }
    latest_ = std::max(latest_, day);
}

bool Activity::is_inactive(int player) const {
    return last_[player] != no_day &&
           period_number(latest_, Period::day) - period_number(last_[player], Period::day) >
               days_until_inactive;
}

void Activity::mark(std::vector<ListedPlayer>& players) const {
    for (ListedPlayer& player : players) {
        const Day last = last_[player.number];
        player.is_inactive = is_inactive(player.number);
        player.last_played = last == no_day ? "" : times_.label(last, Period::month);
    }
}

} // namespace hexarena
