#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/play/player.hpp"

namespace hexarena {

/// What a pass does.
enum class PassPolicy : std::uint8_t {
    illegal, ///< It loses, as an illegal move.
    resign,  ///< It loses, as a resignation.
    allow,   ///< The turn passes; two passes in a row end the game undecided.
};

/// The words for the policies, in the order of the enumerators.
std::vector<std::string> pass_policy_names();
std::string name_of(PassPolicy policy);
std::optional<PassPolicy> parse_pass_policy(std::string_view name);

/// The terms of one game.
struct GameTerms {
    /// The longest move of a player with neither a clock nor a `move_timeout`.
    static constexpr Seconds default_move_timeout{600};

    Rules rules;
    std::vector<Move> opening; ///< Legal moves, played for the players.
    PerSeat<TimeControl> time;
    PerSeat<std::optional<Seconds>> move_timeout;
    Seconds margin{0.1}; ///< How far a clock may be overstepped.
    PassPolicy pass = PassPolicy::illegal;

    bool operator==(const GameTerms&) const = default;
};

/// What happened in a game.
struct PlayedGame {
    std::vector<Move> moves;      ///< The opening included.
    std::vector<float> seconds;   ///< One for each move.
    std::optional<Result> result; ///< Nothing if it ended undecided.
    /// Words that follow the loser's name after a fault, or that say why nobody won.
    std::string detail;

    bool operator==(const PlayedGame&) const = default;
};

bool ends_with_two_passes(const Game& game);

/// Names the winner of an unfinished game, or nobody to let it go on. Runs off the clocks.
using Adjudication = std::function<std::optional<Seat>(const Game&)>;

/// Plays a game between prepared players. Legality and the winner are judged by `Game` alone.
PlayedGame referee_game(const GameTerms& terms, PerSeat<Player*> players,
                        const Adjudication& adjudicate = {});

} // namespace hexarena
