#include "lib/schedule/ledger.hpp"

#include <algorithm>

namespace hexarena {
namespace {

std::tuple<int, PlayerId, PlayerId> match_key(int stage, PlayerId one,
                                              std::optional<PlayerId> another) {
    return {stage, std::min(one, another.value_or(one)), std::max(one, another.value_or(one))};
}

} // namespace

int Match::missing_of(int games) const {
    int missing = games - played_;
    for (int number = games; number < extent(); ++number) {
        missing += score(number) != GameScore::unplayed ? 1 : 0;
    }
    return b ? missing : 0;
}

void Match::record(int number, std::optional<Seat> winner) {
    scores_.resize(std::max(extent(), number + 1));
    ++played_;
    if (!winner) {
        scores_[number] = GameScore::undecided;
    } else if (player_in(*winner, number) == a) {
        scores_[number] = GameScore::a_won;
        ++a_wins_;
    } else {
        scores_[number] = GameScore::b_won;
        ++b_wins_;
    }
}

bool Ledger::is_active(PlayerId player) const {
    return std::ranges::count(lineup, player) > 0 && std::ranges::count(withdrawn, player) == 0;
}

std::vector<PlayerId> Ledger::active_players() const {
    std::vector<PlayerId> players = lineup;
    std::erase_if(players, [this](PlayerId player) { return !is_active(player); });
    return players;
}

std::optional<int> Ledger::find(int stage, PlayerId one, std::optional<PlayerId> another) const {
    const auto found = index_.find(match_key(stage, one, another));
    return found == index_.end() ? std::nullopt : std::optional(found->second);
}

int Ledger::add(const Encounter& encounter) {
    const auto [entry, is_new] =
        index_.try_emplace(match_key(encounter.stage, encounter.a, encounter.b), matches_.size());
    if (is_new) {
        matches_.emplace_back(encounter);
    }
    return entry->second;
}

int Ledger::open_games(const Match& match) const {
    const int missing = match.missing_of(match.length);
    return missing > 0 && is_active(match.a) && is_active(*match.b) ? missing : 0;
}

} // namespace hexarena
