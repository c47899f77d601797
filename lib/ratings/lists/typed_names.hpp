#pragma once

#include <cstdint>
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

/// Finds the spellings that are one player's. Those that are `folded` alike are, unless two of them
/// meet or two are exact. Each spelling has a number of its own until all games are known, so the
/// order of the games never decides.
class TypedNames {
public:
    /// Notes the spelling with the next number.
    void add_spelling(const std::string& name, Naming naming);

    /// Notes a game of two numbered spellings.
    void add_game(int first, int second, Naming naming);

    /// Whether some spellings may yet be joined. Those numbered before that keep their numbers.
    bool may_join() const { return may_join_; }

    /// Turns the spellings in `names` into players, each under the exact spelling or else the
    /// commonest. Returns the player of each spelling.
    std::vector<int> settle(std::vector<std::string>& names);

    /// The only player whose typed name is `folded` like this one.
    std::optional<int> find(const std::string& name) const;

private:
    struct Spelling {
        int player = 0;
        int family = 0; ///< The number of the first spelling that is like it.
        bool is_exact = false;
        bool is_typed = false;
        bool meets_family = false;
        std::int64_t games = 0;
    };

    bool is_one_player(const std::vector<int>& family) const;

    std::vector<Spelling> spellings_;
    std::unordered_map<std::string, std::vector<int>> families_; ///< By their `folded` key.
    bool may_join_ = false;
};

} // namespace hexarena
