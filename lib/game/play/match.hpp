#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lib/game/play/referee.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// The record of a refereed game, without an event, a name or a date.
GameRecord record_of(const GameTerms& terms, const PerSeat<std::string>& players,
                     const PlayedGame& played);

/// One of the two sides of a match.
struct MatchEntrant {
    std::string name;
    /// Called before the first game, and again after each game that the player loses by a fault.
    std::function<std::unique_ptr<Player>()> make_player;
};

struct MatchSettings {
    /// The terms of the first game, in which the first entrant has the first seat. Clocks and
    /// timeouts stay with their entrants when the seats are exchanged.
    GameTerms terms;
    int games = 2;
    /// One for each pair of games, in turn. Without any, every game has `terms.opening`.
    std::vector<std::vector<Move>> openings;
};

/// Plays games one after another on the calling thread, in pairs that share an opening with the
/// seats exchanged, and passes each record to `take` as the game ends. Nothing is stored. A
/// `PlayerFault` in a game loses that game; one from `Player::prepare`, and any other exception,
/// ends the match.
void play_match(const MatchSettings& settings, const std::array<MatchEntrant, 2>& entrants,
                const std::function<void(const GameRecord&)>& take);

} // namespace hexarena
