#include "lib/event/run/game_numbers.hpp"

namespace hexarena {

void GameNumbers::load(std::map<GameId, Fixture> unplayed, GameId last_game) {
    unplayed_ = std::move(unplayed);
    last_game_ = last_game;
    numbers_.clear();
    for (const auto& [game, fixture] : unplayed_) {
        numbers_[fixture] = game;
    }
    std::erase_if(out_, [this](GameId game) { return !unplayed_.contains(game); });
    std::erase_if(retries_, [this](GameId game) { return !unplayed_.contains(game); });
}

GameNumbers::Handout GameNumbers::hand_out(Schedule& schedule, const FailurePolicy& failures,
                                           std::size_t capacity, Seconds now) {
    Handout handout;
    const auto send = [&](GameId game) {
        out_.insert(game);
        handout.games.push_back(game);
    };
    const auto can_go = [&](const Match& match, bool is_due = true) {
        const bool must_wait = !is_due || failures.has_resting_player(match, now);
        is_holding_back_ |= must_wait && !failures.bars(match);
        return !must_wait && !failures.bars(match);
    };
    if (std::exchange(is_holding_back_, false)) {
        schedule.offer_again();
    }
    for (auto retry = retries_.begin(); retry != retries_.end() && out_.size() < capacity;) {
        const Fixture fixture = unplayed_.at(*retry);
        if (schedule.wants(fixture) &&
            can_go(schedule.ledger().matches()[fixture.match], failures.is_due(*retry, now))) {
            send(*retry);
            retry = retries_.erase(retry);
        } else {
            ++retry;
        }
    }
    for (std::optional<Fixture> next; out_.size() < capacity && (next = schedule.next(can_go));) {
        const auto [entry, is_new] = numbers_.try_emplace(*next, last_game_ + 1);
        if (is_new) {
            unplayed_[++last_game_] = *next;
            handout.numbered[last_game_] = *next;
        }
        // A new schedule offers games that were handed out before.
        if (!out_.contains(entry->second) && !retries_.contains(entry->second)) {
            send(entry->second);
        }
    }
    return handout;
}

std::optional<Fixture> GameNumbers::fixture_of(GameId game) const {
    const auto found = unplayed_.find(game);
    return found == unplayed_.end() ? std::nullopt : std::optional(found->second);
}

void GameNumbers::finish(GameId game) {
    numbers_.erase(unplayed_.extract(game).mapped());
    out_.erase(game);
    retries_.erase(game);
}

void GameNumbers::retry(GameId game) {
    if (out_.erase(game) > 0) {
        retries_.insert(game);
    }
}

} // namespace hexarena
