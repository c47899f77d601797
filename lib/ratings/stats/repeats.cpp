#include "lib/ratings/stats/repeats.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "lib/base/core/random.hpp"

namespace hexarena {

StartGroup StartGroups::add(std::uint64_t start, std::uint32_t course) {
    StartGroup& group = groups_.try_emplace(start, StartGroup{course}).first->second;
    recurring_ += ++group.count == 2 ? 1 : 0;
    if (course != group.course && !group.varies) {
        group.varies = true;
        ++varied_;
    }
    return group;
}

bool StartGroups::holds_copies(std::uint64_t start) const {
    const StartGroup& group = groups_.at(start);
    return !group.varies && (group.count >= too_many_for_chance || !do_players_vary());
}

std::vector<bool> find_copies(std::span<const TracedGame> games) {
    const auto seated_start = [](const TracedGame& game) {
        return std::uint64_t{game.trace.start} << 1 | (game.first < game.second ? 1 : 0);
    };
    std::map<std::pair<int, int>, StartGroups> pairings;
    std::vector<bool> is_copy(games.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        if (const TracedGame& game = games[index]; game.trace.is_known()) {
            StartGroups& groups = pairings[std::minmax(game.first, game.second)];
            is_copy[index] = groups.add(seated_start(game), game.trace.course).count > 1;
        }
    }
    for (std::size_t index = 0; index < games.size(); ++index) {
        if (const TracedGame& game = games[index]; is_copy[index]) {
            is_copy[index] =
                pairings.at(std::minmax(game.first, game.second)).holds_copies(seated_start(game));
        }
    }
    return is_copy;
}

bool RepeatCounter::add(const TracedGame& game) {
    const std::uint64_t hash = derive_seed(derive_seed(game.first, game.second), game.trace.course);
    const bool is_repeat = game.trace.is_known() && !seen_.insert(hash).second;
    count_ += is_repeat ? 1 : 0;
    return is_repeat;
}

} // namespace hexarena
