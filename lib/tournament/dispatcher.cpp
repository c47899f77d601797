#include "lib/tournament/dispatcher.hpp"

namespace hexarena {

Dispatcher::Dispatcher(Schedule& schedule, std::map<GameId, Fixture> unplayed, GameId last_game)
    : schedule_(schedule), unplayed_(std::move(unplayed)), last_game_(last_game) {
    for (const auto& [game, fixture] : unplayed_) {
        numbers_[fixture] = game;
    }
}

Dispatcher::Handout Dispatcher::hand_out(std::size_t capacity) {
    Handout handout;
    const auto send = [&](GameId game) {
        out_.insert(game);
        handout.games.push_back(game);
    };
    for (auto game = retries_.begin(); game != retries_.end() && out_.size() < capacity;) {
        if (is_wanted(*game)) {
            send(*game);
            game = retries_.erase(game);
        } else {
            ++game;
        }
    }
    for (std::optional<Fixture> next; out_.size() < capacity && (next = schedule_.next());) {
        if (!is_wanted(*next)) {
            continue;
        }
        const auto [entry, is_new] = numbers_.try_emplace(*next, last_game_ + 1);
        if (is_new) {
            unplayed_[++last_game_] = *next;
            handout.numbered[last_game_] = *next;
        }
        send(entry->second);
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
    const Fixture fixture = unplayed_.extract(game).mapped();
    numbers_.erase(fixture);
    out_.erase(game);
    retries_.erase(game);
    schedule_.record(fixture, winner);
}

void Dispatcher::retry(GameId game) {
    if (out_.erase(game) > 0) {
        retries_.insert(game);
    }
}

bool Dispatcher::is_wanted(Fixture fixture) const {
    const Match& match = schedule_.ledger().matches()[fixture.match];
    return schedule_.wants(fixture) && !suspended_.contains(match.a) &&
           !suspended_.contains(*match.b);
}

} // namespace hexarena
