// Turns the games of a `ResultSet` into the `Tally` that is fitted.

#include <algorithm>

#include "lib/ratings/lists/result_set.hpp"

namespace hexarena {
namespace {

/// Adds games to a tally. Those of one count share a matchup, and so do all games in the same seats
/// if they are very many for the players. Otherwise searching would cost more than it saves.
class GameMerger {
public:
    GameMerger(Tally& tally, std::size_t single_games) : tally_(tally) {
        constexpr std::size_t least_games = 100'000;
        const std::size_t seatings = std::size_t{1} * tally.players * tally.players;
        if (single_games >= std::max(least_games, 2 * seatings)) {
            places_.resize(seatings);
        } else {
            tally.matchups.reserve(single_games);
        }
    }

    void add(const RatedGame& game) {
        std::vector<Matchup>& matchups = tally_.matchups;
        std::size_t* place =
            places_.empty() || game.gaps.any()
                ? nullptr
                : &places_[std::size_t{1} * game.first * tally_.players + game.second];
        const std::size_t end = place != nullptr        ? *place
                                : game.gaps.lacks_order ? matchups.size()
                                                        : 0;
        if (Matchup* same = end > 0 ? &matchups[end - 1] : nullptr;
            same != nullptr && same->first == game.first && same->second == game.second &&
            same->has_seats != game.gaps.lacks_seats) {
            ++same->games;
            same->first_wins += game.first_score;
            return;
        }
        tally_.add_game(game.first, game.second, game.first_score, !game.gaps.lacks_seats);
        if (place != nullptr) {
            *place = matchups.size();
        }
    }

private:
    Tally& tally_;
    std::vector<std::size_t> places_; ///< For each seating, its matchup's number from 1, or 0.
};

} // namespace

Tally ResultSet::tally(const std::function<bool(std::size_t)>& wanted) const {
    const auto is_wanted = [&](std::size_t index) { return !wanted || wanted(index); };
    Tally tally{static_cast<int>(names_.size())};
    GameMerger merger(tally, games_.size() - unordered_);
    std::vector<bool> is_added(games_.size());
    for (const auto [earlier, later] : pairs_) {
        if (is_wanted(earlier) && is_wanted(later)) {
            const RatedGame& game = games_[earlier];
            tally.add_pair(game.first, game.second, game.first_score == 1,
                           games_[later].first_score == 1);
            is_added[earlier] = is_added[later] = true;
        }
    }
    for (std::size_t index = 0; index < games_.size(); ++index) {
        if (!is_added[index] && is_wanted(index)) {
            merger.add(games_[index]);
        }
    }
    return tally;
}

Tally ResultSet::evidence(const std::function<bool(std::size_t)>& wanted) const {
    const std::vector<bool> is_copy = copies(wanted);
    return tally([&](std::size_t index) { return !is_copy[index] && (!wanted || wanted(index)); });
}

} // namespace hexarena
