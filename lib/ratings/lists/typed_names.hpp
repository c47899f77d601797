#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace hexarena {

/// Who wrote the names of a game.
enum class Naming : std::uint8_t {
    typed,   ///< A person, who may spell one name in several ways.
    exact,   ///< A program or a site, for which `Ada` and `ada` may be two players.
    entrant, ///< One of our tournaments. Such a name joins nobody but its very self.
};

/// Takes spellings that are `folded` alike for one player, unless two of them are exact. A player's
/// first spelling is the caller's to look up, so that a clean table costs nothing here.
class TypedNames {
public:
    /// Notes the first spelling of a new player.
    void add_player(const std::string& name, int number, Naming naming);

    /// The player whom this further spelling has joined, if it has.
    std::optional<int> find(const std::string& spelling, Naming naming) const;

    /// Counts a game under a spelling that is no player's first, and returns whose it is. Returns
    /// nothing if it is a new player's. A new spelling joins a player only if it `may_join`.
    std::optional<int> join(const std::string& spelling, Naming naming, bool may_join);

    bool has_joined_any() const { return !further_.empty(); }

    /// Gives each player in `names` the exact spelling, or else the commonest. `games` has the
    /// number of each player's games. Returns the other spellings, each with its player.
    std::map<std::string, int> settle(std::vector<std::string>& names,
                                      std::vector<std::int64_t> games) const;

private:
    struct Player {
        int number = 0;
        std::string exact_name; ///< Empty while all its spellings are typed.
    };

    struct Spelling {
        int player = 0;
        std::int64_t games = 0;
    };

    std::unordered_map<std::string, Player> by_key_;
    std::map<std::string, Spelling> further_;
};

} // namespace hexarena
