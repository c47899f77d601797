#include "lib/ratings/lists/typed_names.hpp"

#include <tuple>
#include <utility>

#include "formats/text/unicode.hpp"

namespace hexarena {

void TypedNames::add_player(const std::string& name, int number, Naming naming) {
    if (naming == Naming::entrant) {
        // It would be this entrant's name as well as another player's.
        further_.erase(name);
    } else {
        by_key_.try_emplace(folded(name), Player{number, naming == Naming::exact ? name : ""});
    }
}

std::optional<int> TypedNames::find(const std::string& spelling, Naming naming) const {
    const auto known = further_.find(spelling);
    return known == further_.end() || naming == Naming::entrant
               ? std::nullopt
               : std::optional(known->second.player);
}

std::optional<int> TypedNames::join(const std::string& spelling, Naming naming, bool may_join) {
    if (naming == Naming::entrant) {
        return std::nullopt;
    }
    auto known = further_.find(spelling);
    if (known == further_.end()) {
        const auto alike = by_key_.find(folded(spelling));
        if (!may_join || alike == by_key_.end()) {
            return std::nullopt;
        }
        Player& player = alike->second;
        if (naming == Naming::exact) {
            if (!player.exact_name.empty()) {
                return std::nullopt;
            }
            player.exact_name = spelling;
        }
        known = further_.emplace(spelling, Spelling{player.number}).first;
    }
    ++known->second.games;
    return known->second.player;
}

std::map<std::string, int> TypedNames::settle(std::vector<std::string>& names,
                                              std::vector<std::int64_t> games) const {
    for (const auto& [text, spelling] : further_) {
        games[spelling.player] -= spelling.games;
    }
    std::map<std::string, int> others;
    for (const auto& [text, spelling] : further_) {
        std::string& name = names[spelling.player];
        std::int64_t& most = games[spelling.player];
        const std::string& exact = by_key_.at(folded(text)).exact_name;
        // A tie goes to single blanks and then to capitals, so that the order of rows never
        // decides.
        const auto rank = [&](const std::string& one, std::int64_t count) {
            return std::tuple(one != exact, -count, one.size(), one);
        };
        std::string other = text;
        if (rank(text, spelling.games) < rank(name, most)) {
            std::swap(name, other);
            most = spelling.games;
        }
        others.emplace(std::move(other), spelling.player);
    }
    return others;
}

} // namespace hexarena
