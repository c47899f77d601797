#include "lib/event/run/dispatcher.hpp"

#include <utility>

namespace hexarena {

Dispatcher::Dispatcher(Schedule& schedule, std::map<GameId, Fixture> unplayed, GameId last_game)
    : schedule_(schedule) {
    reload(std::move(unplayed), last_game);
}

void Dispatcher::reload(std::map<GameId, Fixture> unplayed, GameId last_game) {
    unplayed_ = std::move(unplayed);
    last_game_ = last_game;
    numbers_.clear();
    for (const auto& [game, fixture] : unplayed_) {
        numbers_[fixture] = game;
    }
    std::erase_if(out_, [this](GameId game) { return !unplayed_.contains(game); });
    std::erase_if(retries_, [this](const auto& retry) { return !unplayed_.contains(retry.first); });
}

Dispatcher::Handout Dispatcher::hand_out(std::size_t capacity) {
    Handout handout;
    const auto send = [&](GameId game) {
        out_.insert(game);
        handout.games.push_back(game);
    };
    if (std::exchange(is_holding_back_, false)) {
        schedule_.offer_again();
    }
    for (auto retry = retries_.begin(); retry != retries_.end() && out_.size() < capacity;) {
        const auto [game, due] = *retry;
        if (!is_wanted(game)) {
            ++retry;
        } else if (due > std::chrono::steady_clock::now() || has_resting_player(game)) {
            is_holding_back_ = true;
            ++retry;
        } else {
            send(game);
            retry = retries_.erase(retry);
        }
    }
    const auto can_go = [this](const Match& match) { return is_ready(match); };
    for (std::optional<Fixture> next; out_.size() < capacity && (next = schedule_.next(can_go));) {
        const auto [entry, is_new] = numbers_.try_emplace(*next, last_game_ + 1);
        if (is_new) {
            unplayed_[++last_game_] = *next;
            handout.numbered[last_game_] = *next;
        }
        // After a `reload`, the schedule offers games that were handed out before.
        if (!out_.contains(entry->second) && !retries_.contains(entry->second)) {
            send(entry->second);
        }
    }
    return handout;
}

std::optional<Fixture> Dispatcher::fixture_of(GameId game) const {
    const auto found = unplayed_.find(game);
    return found == unplayed_.end() ? std::nullopt : std::optional(found->second);
}

bool Dispatcher::is_wanted(GameId game) const {
    const auto fixture = fixture_of(game);
    return fixture && is_wanted(*fixture);
}

void Dispatcher::finish(GameId game, std::optional<Seat> winner) {
    finish(game, winner, {});
}

void Dispatcher::finish(GameId game, std::optional<Seat> winner, GameTrace trace) {
    const Fixture fixture = unplayed_.extract(game).mapped();
    numbers_.erase(fixture);
    out_.erase(game);
    retries_.erase(game);
    schedule_.record(fixture, winner, trace);
}

void Dispatcher::retry(GameId game) {
    retry(game, Seconds(0));
}

void Dispatcher::retry(GameId game, Seconds delay) {
    if (out_.erase(game) > 0) {
        retries_[game] = std::chrono::steady_clock::now() + delay;
    }
}

void Dispatcher::abandon(GameId game) {
    if (out_.erase(game) > 0) {
        schedule_.abandon(unplayed_.at(game));
    }
}

void Dispatcher::end_suspension(PlayerId player) {
    suspended_.erase(player);
    schedule_.offer_again();
}

void Dispatcher::rest(PlayerId player, Seconds delay) {
    rests_[player] = std::chrono::steady_clock::now() + delay;
}

bool Dispatcher::is_resting(PlayerId player) const {
    const auto rest = rests_.find(player);
    return rest != rests_.end() && rest->second > std::chrono::steady_clock::now();
}

bool Dispatcher::has_resting_player(GameId game) const {
    const auto fixture = fixture_of(game);
    if (!fixture) {
        return false;
    }
    const Match& match = schedule_.ledger().matches()[fixture->match];
    return is_resting(match.a) || is_resting(*match.b);
}

bool Dispatcher::is_ready(const Match& match) {
    if (is_suspended(match.a) || is_suspended(*match.b)) {
        return false;
    }
    const bool must_wait = is_resting(match.a) || is_resting(*match.b);
    is_holding_back_ |= must_wait;
    return !must_wait;
}

bool Dispatcher::is_wanted(Fixture fixture) const {
    const Match& match = schedule_.ledger().matches()[fixture.match];
    return schedule_.wants(fixture) && !suspended_.contains(match.a) &&
           !suspended_.contains(*match.b);
}

} // namespace hexarena
