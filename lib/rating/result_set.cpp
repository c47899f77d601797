#include "lib/rating/result_set.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/text/normal_form.hpp"
#include "lib/core/error.hpp"
#include "lib/core/near_miss.hpp"

namespace hexarena {

bool ResultSet::add(const GameRecord& record) {
    if (!record.result) {
        return add(record, std::nullopt);
    }
    return add(record, record.result->winner == Seat::first ? 1.0F : 0.0F);
}

bool ResultSet::add(const GameRecord& record, std::optional<float> first_score) {
    const std::string& first = record.players[Seat::first];
    const std::string& second = record.players[Seat::second];
    if (!first_score) {
        leave_out(LeftOut::undecided);
    } else if (first.empty() || second.empty()) {
        leave_out(LeftOut::unnamed);
    } else if (const auto numbers = numbers_of(first, second); !numbers) {
        leave_out(LeftOut::self_play);
    } else {
        const Day day = record.date == last_date_ && !games_.empty() ? games_.back().day
                                                                     : parse_day(record.date);
        last_date_ = record.date;
        games_.push_back({numbers->first, numbers->second, *first_score, day});
        if (!record.pair.empty() || options_.assume_pairs) {
            match_pair(record.pair);
        }
        return true;
    }
    return false;
}

void ResultSet::leave_out(LeftOut why, std::int64_t count) {
    if (count > 0) {
        left_out_[why] += count;
    }
}

std::string ResultSet::resolved(std::string_view name) const {
    const std::string spelling = composed(name);
    const auto alias = options_.aliases.find(spelling);
    return alias == options_.aliases.end() ? spelling : alias->second;
}

/// Nothing if they are one player, who then gets no number: everyone numbered has a rated game.
std::optional<std::pair<int, int>> ResultSet::numbers_of(const std::string& first,
                                                         const std::string& second) {
    const auto a = numbers_.find(first);
    const auto b = numbers_.find(second);
    if (a != numbers_.end() && b != numbers_.end() && a->second != b->second) {
        return std::pair(a->second, b->second);
    }
    if (resolved(first) == resolved(second)) {
        return std::nullopt;
    }
    return std::pair{enrol(first), enrol(second)};
}

int ResultSet::enrol(const std::string& name) {
    const auto [entry, is_new] = numbers_.emplace(resolved(name), static_cast<int>(names_.size()));
    const int number = entry->second;
    if (is_new) {
        names_.push_back(entry->first);
    }
    numbers_.emplace(name, number);
    numbers_.emplace(composed(name), number);
    return number;
}

void ResultSet::match_pair(const std::string& mark) {
    const std::size_t index = games_.size() - 1;
    const RatedGame& game = games_.back();
    const auto other = half_pairs_.find({game.second, game.first, mark});
    if (other == half_pairs_.end()) {
        half_pairs_[{game.first, game.second, mark}] = index;
        return;
    }
    if (game.first_score != 0.5F && games_[other->second].first_score != 0.5F) {
        pairs_.push_back({other->second, index});
        assumed_pairs_ += mark.empty() ? 1 : 0;
    }
    half_pairs_.erase(other);
}

std::vector<std::string> ResultSet::unused_aliases() const {
    std::vector<std::string> unused;
    for (const auto& [name, alias] : options_.aliases) {
        if (!numbers_.contains(name)) {
            unused.push_back(name);
        }
    }
    return unused;
}

int ResultSet::player_named(std::string_view name, std::string_view what) const {
    const auto found = numbers_.find(resolved(name));
    if (found == numbers_.end()) {
        throw UsageError(fmt::format("{}: nobody with a rated game is called \"{}\"{}", what, name,
                                     suggest_near_miss(name, names_)));
    }
    return found->second;
}

Tally ResultSet::tally(const std::function<bool(std::size_t)>& wanted) const {
    const auto is_wanted = [&](std::size_t index) { return !wanted || wanted(index); };
    Tally tally{static_cast<int>(names_.size())};
    tally.matchups.reserve(games_.size());
    std::vector<bool> is_added(games_.size());
    for (const auto [earlier, later] : pairs_) {
        if (is_wanted(earlier) && is_wanted(later)) {
            const RatedGame& game = games_[earlier];
            tally.add_pair(game.first, game.second, game.first_score == 1,
                           games_[later].first_score == 1);
            is_added[earlier] = is_added[later] = true;
        }
    }
    for (std::size_t index = 0; index < games_.size(); ++index) {
        if (!is_added[index] && is_wanted(index)) {
            tally.add_game(games_[index].first, games_[index].second, games_[index].first_score);
        }
    }
    return tally;
}

} // namespace hexarena
