#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/game/play/player.hpp"
#include "lib/search/sparring/free_game.hpp"

namespace hexarena {

/// Gets the moves for a GTP controller from any `Player`. A controller may set up positions and
/// take moves back, and a player knows only whole games. So the player goes on while each position
/// is its last one with the opponent's reply, and is otherwise prepared for a new game.
class Bridge {
public:
    struct Settings {
        std::string name;
        Rules rules; ///< Until the controller states others.
        Seconds move_timeout{};
        /// Called at first, and again after each fault.
        std::function<std::unique_ptr<Player>()> make_player;
        /// Why the player cannot play under these rules, or nothing.
        std::function<std::optional<std::string>(const Rules&)> obstacle_to;
        /// Called before the player is asked about a position with stones that it did not choose.
        std::function<void()> on_dictated_stones;
        /// Told of each fault, while the player is still there.
        std::function<void(Player&, const PlayerFault&)> on_fault;
    };

    /// Prepares the player once, so that one that cannot start throws `Error` here.
    explicit Bridge(Settings settings);

    const std::string& name() const { return settings_.name; }
    const Rules& first_rules() const { return settings_.rules; }

    /// Throws `Error` with the cause if the player cannot play under these rules.
    void require_playable(const Rules& rules) const;

    /// Returns nothing to resign. Throws `Error` if the player fails, or if no game with
    /// alternating turns leads to the position.
    std::optional<Move> choose(FreeGame& game, Colour colour, std::optional<double> seconds);

private:
    void with_player(const std::function<void(Player&)>& work);

    Settings settings_;
    std::unique_ptr<Player> player_;
    Rules rules_;
    std::vector<Move> moves_; ///< Of the player's game, up to its own last move.
};

} // namespace hexarena
