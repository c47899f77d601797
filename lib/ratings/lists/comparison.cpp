#include "lib/ratings/lists/comparison.hpp"

#include <cmath>
#include <utility>

#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {

Comparison compare(const ResultSet& results, const RatingList& list, const std::string& player,
                   const std::vector<std::string>& opponents) {
    const int number = results.player_named(player, "--name");
    std::vector<HeadToHead> meetings(list.names.size());
    for (const RatedGame& game : results.games()) {
        if (game.first == number || game.second == number) {
            HeadToHead& meeting = meetings[game.first == number ? game.second : game.first];
            ++meeting.games;
            meeting.wins += game.first == number ? game.first_score : 1 - game.first_score;
        }
    }
    Comparison comparison{list.names[number],
                          {},
                          {"The lead, in Elo, rests on all the games; Games and Wins are those "
                           "between the two. LOS is the chance of being the stronger."}};
    bool do_margins_apply = list.fit.ratings[number].margin_applies;
    const auto add = [&](int other) {
        do_margins_apply &= list.fit.ratings[other].margin_applies;
        HeadToHead& meeting = comparison.opponents.emplace_back(meetings[other]);
        meeting.opponent = list.names[other];
        meeting.lead = list.fit.difference(number, other);
    };
    for (const std::string& name : opponents) {
        add(results.player_named(name, "--against"));
    }
    for (const ListedPlayer& other : list.players) {
        if (opponents.empty() && other.number != number) {
            add(other.number);
        }
    }
    if (std::string note = rough_margins_note(list); !do_margins_apply && !note.empty()) {
        comparison.notes.push_back(std::move(note));
    }
    for (std::string& note : caveats_of(list)) {
        comparison.notes.push_back(std::move(note));
    }
    return comparison;
}

} // namespace hexarena
