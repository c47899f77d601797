#pragma once

#include <vector>

#include "lib/ratings/lists/game_times.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace hexarena {

/// A player is inactive whose last game is more days than this before the last of all.
inline constexpr int days_until_inactive = 365;

/// The last game of each player so far, which says who is inactive.
class Activity {
public:
    Activity(const GameTimes& times, std::size_t players) : times_(times), last_(players) {}

    void add(const RatedGame& game, Day day);
    bool is_inactive(int player) const;

    /// Sets `is_inactive` and `last_played`.
    void mark(std::vector<ListedPlayer>& players) const;

private:
    const GameTimes& times_;
    std::vector<Day> last_;
    Day latest_ = no_day;
};

} // namespace hexarena
