#include "lib/ratings/lists/typed_names.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "formats/text/unicode.hpp"

namespace hexarena {

void TypedNames::add_spelling(const std::string& name, Naming naming) {
    const int number = static_cast<int>(spellings_.size());
    spellings_.push_back({.player = number, .family = number, .is_exact = naming != Naming::typed});
    if (naming != Naming::entrant) {
        std::vector<int>& family = families_[folded(name)];
        family.push_back(number);
        spellings_.back().family = family.front();
        may_join_ = may_join_ || (family.size() > 1 && is_one_player(family));
    }
}

void TypedNames::add_game(int first, int second, Naming naming) {
    const bool are_alike = spellings_[first].family == spellings_[second].family;
    for (const int number : {first, second}) {
        Spelling& spelling = spellings_[number];
        ++spelling.games;
        (naming == Naming::typed ? spelling.is_typed : spelling.is_exact) = true;
        spelling.meets_family = spelling.meets_family || are_alike;
    }
}

bool TypedNames::is_one_player(const std::vector<int>& family) const {
    return std::ranges::none_of(family, [&](int one) { return spellings_[one].meets_family; }) &&
           std::ranges::count_if(family, [&](int one) { return spellings_[one].is_exact; }) < 2;
}

std::vector<int> TypedNames::settle(std::vector<std::string>& names) {
    // A tie goes to single blanks and then to capitals.
    const auto rank = [&](int one) {
        return std::tuple(!spellings_[one].is_exact, -spellings_[one].games, names[one].size(),
                          names[one]);
    };
    std::vector<int> players(names.size());
    std::iota(players.begin(), players.end(), 0);
    for (const auto& [key, family] : families_) {
        if (family.size() > 1 && is_one_player(family)) {
            names[family.front()] = names[std::ranges::min(family, {}, rank)];
            for (const int number : family) {
                players[number] = family.front();
            }
        }
    }
    std::vector<std::string> kept;
    for (int number = 0; number < std::ssize(players); ++number) {
        if (players[number] == number) {
            players[number] = static_cast<int>(kept.size());
            kept.push_back(std::move(names[number]));
        } else {
            players[number] = players[players[number]];
        }
        spellings_[number].player = players[number];
    }
    names = std::move(kept);
    may_join_ = false;
    return players;
}

std::optional<int> TypedNames::find(const std::string& name) const {
    const auto found = families_.find(folded(name));
    if (found == families_.end() || !is_one_player(found->second) ||
        std::ranges::none_of(found->second, [&](int one) { return spellings_[one].is_typed; })) {
        return std::nullopt;
    }
    return spellings_[found->second.front()].player;
}

} // namespace hexarena
