#include "lib/event/schedule/ledger.hpp"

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

void Match::record(int number, std::optional<Seat> winner, GameTrace trace) {
    scores_.resize(std::max(extent(), number + 1));
    if (trace.is_known()) {
        traces_.resize(extent());
        traces_[number] = trace;
    }
    abandoned_.erase(number);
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

void Match::forget(int number) {
    --played_;
    a_wins_ -= score(number) == GameScore::a_won ? 1 : 0;
    b_wins_ -= score(number) == GameScore::b_won ? 1 : 0;
    scores_[number] = GameScore::unplayed;
    entered_forfeits_.erase(number);
    while (!scores_.empty() && scores_.back() == GameScore::unplayed) {
        scores_.pop_back();
    }
}

Roster Ledger::roster() const {
    std::vector<std::optional<Departure>> all(player_count, Departure());
    for (const auto& [player, departure] : departures) {
        all[player] = departure;
    }
    for (const PlayerId player : active_players()) {
        all[player].reset();
    }
    return Roster(std::move(all));
}

int Ledger::next_turn() const {
    int last = 0;
    for (const auto& [player, departure] : departures) {
        last = std::max(last, departure.turn);
    }
    return last + 1;
}

void Ledger::withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms) {
    const int turn = next_turn();
    for (const PlayerId player : players) {
        departures[player] = {terms, is_active(player) ? turn : departures[player].turn};
        if (!is_withdrawn(player)) {
            withdrawn.push_back(player);
        }
    }
}

void Ledger::reinstate(PlayerId player) {
    std::erase(withdrawn, player);
    if (is_active(player)) {
        departures.erase(player);
    } else {
        departures[player].terms = WithdrawalTerms::stand;
    }
}

void Ledger::change_lineup(std::vector<PlayerId> players) {
    const int turn = next_turn();
    for (const PlayerId player : active_players()) {
        departures[player] = {.turn = turn};
    }
    lineup = std::move(players);
    for (const PlayerId player : active_players()) {
        departures.erase(player);
    }
}

bool Ledger::is_active(PlayerId player) const {
    return std::ranges::count(lineup, player) > 0 && !is_withdrawn(player);
}

std::size_t Ledger::place_of(PlayerId player) const {
    return std::ranges::find(lineup, player) - lineup.begin();
}

bool Ledger::is_withdrawn(PlayerId player) const {
    return std::ranges::count(withdrawn, player) > 0;
}

std::vector<PlayerId> Ledger::active_references() const {
    std::vector<PlayerId> players = lineup;
    std::erase_if(players,
                  [&](PlayerId id) { return !references.contains(id) || is_withdrawn(id); });
    return players;
}

std::set<PlayerId> Ledger::players_with_games() const {
    std::set<PlayerId> players;
    for (const Match& match : matches_) {
        if (match.played() > 0) {
            players.insert({match.a, *match.b});
        }
    }
    return players;
}

std::vector<PlayerId> Ledger::active_players() const {
    std::vector<PlayerId> players = lineup;
    std::erase_if(players, [this](PlayerId player) { return is_withdrawn(player); });
    return players;
}

std::optional<int> Ledger::find(int stage, PlayerId one, std::optional<PlayerId> another) const {
    const auto found = index_.find(match_key(stage, one, another));
    return found == index_.end() ? std::nullopt : std::optional(found->second);
}

Match Ledger::as_planned(const Encounter& encounter) const {
    const auto index = find(encounter.stage, encounter.a, encounter.b);
    Match match = index ? matches_[*index] : Match(encounter);
    match.length = encounter.length;
    return match;
}

int Ledger::add(const Encounter& encounter) {
    const auto [entry, is_new] =
        index_.try_emplace(match_key(encounter.stage, encounter.a, encounter.b), matches_.size());
    if (is_new) {
        matches_.emplace_back(encounter);
    }
    return entry->second;
}

std::vector<int> Ledger::apply(const std::vector<Encounter>& encounters) {
    const int known = static_cast<int>(matches_.size());
    std::vector<int> lengths(known + encounters.size());
    for (const Encounter& encounter : encounters) {
        lengths[add(encounter)] = encounter.length;
    }
    std::vector<int> changed;
    for (int index = 0; index < std::ssize(matches_); ++index) {
        if (std::exchange(matches_[index].length, lengths[index]) != lengths[index] ||
            index >= known) {
            changed.push_back(index);
        }
    }
    return changed;
}

int Ledger::open_games(const Match& match) const {
    const int missing = match.missing_of(match.length);
    return missing > 0 && is_active(match.a) && is_active(*match.b) ? missing : 0;
}

} // namespace hexarena
