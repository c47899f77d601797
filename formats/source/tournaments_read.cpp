#include "formats/source/tournaments_read.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace hexarena {
namespace {

/// The number of rated games between two players, by their numbers in ascending order.
using Meetings = std::map<std::pair<int, int>, std::int64_t>;

std::pair<int, int> meeting_in(const RatedGame& game) {
    return std::minmax(game.first, game.second);
}

bool includes_anchors(const NamedAnchors& all, const NamedAnchors& some) {
    return std::ranges::all_of(some, [&](const auto& anchor) {
        const auto found = all.find(anchor.first);
        return found != all.end() && found->second.elo == anchor.second.elo &&
               found->second.se == anchor.second.se;
    });
}

} // namespace

void TournamentsRead::set_anchors(const std::string& tournament, const NamedAnchors& anchors) {
    tallies_[tournament].anchors = anchors;
}

void TournamentsRead::add(const GameRecord& record, const PerSeat<std::string>& entrants,
                          std::optional<std::size_t> rated) {
    Tally& tally = tallies_[record.origin.tournament];
    if (record.origin.test) {
        if (!tally.test) {
            tally.test = tests_.size();
            tests_.emplace_back();
        }
        tests_[*tally.test].add(record, *record.origin.test, entrants);
    }
    if (!rated) {
        return;
    }
    tally.rated.push_back(*rated);
    for (const Seat seat : both_seats) {
        if (tally.anchors.contains(entrants[seat])) {
            tally.rated_names[entrants[seat]] = record.players[seat];
        }
    }
}

void TournamentsRead::note_unselected(const GameRecord& record) {
    tallies_[record.origin.tournament].is_all_selected = false;
}

std::optional<NamedAnchors> TournamentsRead::common_anchors() const {
    std::vector<NamedAnchors> all{{}};
    for (const auto& [id, tally] : tallies_) {
        NamedAnchors& renamed = all.emplace_back();
        for (const auto& [entrant, name] : tally.rated_names) {
            renamed.emplace(name, tally.anchors.at(entrant));
        }
    }
    const NamedAnchors most = std::ranges::max(all, {}, std::ranges::size);
    return std::ranges::all_of(all, std::bind_front(includes_anchors, most)) ? std::optional(most)
                                                                             : std::nullopt;
}

void TournamentsRead::find_tests_that_stand_alone(const ResultSet& results) {
    if (tests_.empty()) {
        return;
    }
    Meetings all;
    for (const RatedGame& game : results.games()) {
        ++all[meeting_in(game)];
    }
    for (const auto& [id, tally] : tallies_) {
        if (tally.test) {
            Meetings own;
            for (const std::size_t index : tally.rated) {
                ++own[meeting_in(results.games()[index])];
            }
            tests_[*tally.test].stands_alone =
                tally.is_all_selected && std::ranges::includes(all, own);
        }
    }
}

} // namespace hexarena
